// Fill the page with a card for each thing that the results hold.

const contents = JSON.parse(document.getElementById("contents").textContent);
const timeUnit = contents.sequence_summary?.time_unit;

document.body.classList.toggle("brief", Boolean(contents.brief));
fill(
  document.querySelector("main"),
  pageHeader(contents),
  contents.baskets && basketCards(contents.baskets, contents.summary),
  contents.outliers && outliersCard(contents.outliers),
  contents.sequence_rules && sequenceRulesCard(contents.sequence_rules, timeUnit),
  contents.sequences && sequencesCard(contents.sequences, timeUnit),
);
