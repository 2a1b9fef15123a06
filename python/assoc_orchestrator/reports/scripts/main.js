// Fill the page with a card for each thing that the results hold.

const contents = JSON.parse(document.getElementById("contents").textContent);
const timeUnit = contents.sequence_summary?.time_unit;

document.body.classList.toggle("brief", Boolean(contents.brief));
fill(
  document.querySelector("main"),
  pageHeader(contents),
  contents.findings
    ? findingsCard("findings", "Findings", contents.findings, findingsNote(contents.summary))
    : contents.baskets && strongestCard(contents.baskets.rules),
  contents.sequence_findings &&
    findingsCard("sequence-findings", "Findings in sequences", contents.sequence_findings),
  contents.comparison && comparisonCard(contents.comparison, contents.comparison_summary),
  contents.baskets && basketCards(contents),
  contents.substitutes && substitutesCard(contents.substitutes),
  contents.outliers && reasonsCard(contents.outliers),
  contents.outliers && outliersCard(contents.outliers),
  contents.sequence_rules && sequenceRulesCard(contents.sequence_rules, timeUnit),
  contents.sequences && sequencesCard(contents.sequences, timeUnit),
);
