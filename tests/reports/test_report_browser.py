"""The report, used in headless Chromium."""

import pyarrow

from assoc_orchestrator import mine
from assoc_orchestrator.reports import make_report, making
from assoc_orchestrator.reports.contents import Limits
from support.reports import BASKETS, LONG_ID, ODD_NAME, OUTLIERS, SEQUENCES, lines, loaded

SETTINGS = {"basket": "b", "item": "i", "min_count": 2}


def plotted(page, selector):
    """What the plots hold once they are drawn."""
    page.wait_for_selector("[aria-busy=false]")
    return page.locator(selector)


def sentences(page):
    return page.locator("#rules .sentence").all_inner_texts()


def click_on(page, shape):
    """Plotly listens on a layer above its shapes."""
    shape.scroll_into_view_if_needed()
    box = shape.bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def test_the_controls_drive_the_table_and_the_plots(visit):
    page = visit(mine(lines(BASKETS), **SETTINGS).report().html)
    dots = "#scatter .trace:first-child .point"
    assert plotted(page, dots).count() == len(sentences(page)) == 4
    assert sentences(page)[0] == "Of the 3 baskets with tea, 3 also have jam."

    page.get_by_label("Item on either side").focus()
    page.keyboard.type("TEA")
    assert plotted(page, dots).count() == len(sentences(page)) == 4
    page.get_by_label("Item on either side").fill('"tea"')
    assert plotted(page, dots).count() == 2
    page.get_by_label("Also have").fill("tea")
    assert sentences(page) == ["Of the 4 baskets with jam, 3 also have tea."]
    page.get_by_label("Baskets with").fill("caviar")
    assert plotted(page, ".plot .point").count() == 0

    page.get_by_text("Clear filters").press("Enter")
    page.get_by_role("slider", name="Confidence").press("End")
    assert plotted(page, dots).count() == 1
    assert page.inner_text("#matching") == "1 of 4 rules match."
    click_on(page, page.locator(dots))
    page.wait_for_selector("#rules .chosen")

    page.get_by_text("Clear filters").press("Enter")
    for last in ("66.7%", "100%"):
        page.get_by_role("button", name="Confidence").press("Enter")
        assert page.locator("#rules td[data-title=Confidence]").last.inner_text() == last
    page.locator("#items button", has_text="egg").press("Enter")
    assert sorted(plotted(page, "#network .textpoint").all_text_contents()) == ["egg", "steak"]
    page.get_by_label("Item on either side").fill("")
    click_on(page, plotted(page, "#network .trace:last-child .point").first)
    assert page.get_by_label("Item on either side").input_value() == '"tea"'


def test_odd_text_stays_text_on_a_dark_phone(visit, monkeypatch):
    monkeypatch.setattr(making, "_FULL", Limits(rules=12, segments=5, outliers=1, sequences=1))
    items, others = ["</script><!--", "<b>&amp;%{x}"], ["x" * 200, "שלום", "${a}"]
    table = lines([items] * 9 + [others] * 2 + [["z"]] * 60)
    table = table.append_column(ODD_NAME, pyarrow.array(["<u>a</u>"] * len(table)))
    html = mine(table, by=ODD_NAME, **SETTINGS).report().html
    page = visit(html, viewport={"width": 340, "height": 700}, color_scheme="dark")

    assert set(items) <= set(plotted(page, "#network .textpoint").all_text_contents())
    assert set(items) <= set(page.locator("#rules .item").all_inner_texts())
    assert page.inner_text("#segments th") == ODD_NAME
    assert "of the 14 rules" in page.inner_text("#rules .notice")
    assert page.evaluate("document.documentElement.scrollWidth") == 340
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(17, 21, 27)"

    page.locator("#segments .link").click()
    assert "in <u>a</u>" in page.inner_text("#items .note")
    page.get_by_label("Baskets with").fill("script")
    plotted(page, "#scatter .trace:first-child .point").hover(force=True)
    assert all(item in page.text_content("#scatter .hovertext") for item in items)


def test_hidden_rules_are_those_that_non_redundant_drops(visit):
    table = lines([["a", "b", "c"]] * 3 + [["a", "c"]] * 2 + [["b"], ["d"]])
    kept = mine(table, **SETTINGS, non_redundant=True, max_consequent_size=1).rules
    result = mine(table, **SETTINGS, max_consequent_size=1)
    frame = visit(f"<meta charset=utf-8>{result._repr_html_()}").frame_locator("iframe")
    frame.get_by_label("Hide rules").press("Space")
    assert len(kept) < len(result.rules) == 9
    assert frame.locator("#matching").inner_text() == f"{len(kept)} of 9 rules match."

    frame.locator("#rules .sentence").first.press("Enter")
    ids = [f"Rule {rule['rule_id']}." for rule in kept.rows()]
    assert frame.locator(".chosen .id").inner_text().strip() in ids


def test_findings_come_first_as_text_in_a_file_and_a_notebook(visit):
    pairs = [[f"<b>{number}", f"</script>{number}"] for number in range(12)]
    result = mine(lines(pairs * 20), **SETTINGS)
    expected = [row["finding_text"] for row in result.findings]
    notebook = visit(f"<meta charset=utf-8>{result._repr_html_()}").frame_locator("iframe")
    for page in (notebook, visit(result.report().html)):
        assert page.locator("h2").first.inner_text() == "Findings"
        assert page.locator("#findings li:visible").all_inner_texts() == expected[:10]
        page.get_by_text("2 more").press("Enter")
        assert page.locator("#findings li:visible").all_inner_texts() == expected


def test_rules_that_chance_explains_are_no_findings(visit):
    page = visit(mine(lines(BASKETS), **SETTINGS).report().html)
    assert page.inner_text("#findings p") == "Nothing stands out from chance."
    assert page.locator("#strongest").count() == 0


def test_results_without_findings_lead_with_their_strongest_rules(visit):
    result = mine(lines(BASKETS), **SETTINGS)
    del result._reported["findings"]
    page = visit(result.report().html)
    assert page.locator("h2").first.inner_text() == "Strongest findings"
    assert page.locator("#findings").count() == 0


def test_findings_in_sequences_come_first(visit, duck):
    findings = {"sequence_findings": {"rank": [2, 1], "finding_text": ["Then <tea>.", "Jam."]}}
    page = visit(make_report(*loaded(duck, SEQUENCES | findings), None).html)
    assert page.locator(".card").first.locator("li").all_inner_texts() == ["Jam.", "Then <tea>."]


def test_no_rules_give_advice(visit):
    page = visit(mine(lines([["jam"], ["tea"]]), **SETTINGS).report().html)
    assert "min_count" in page.inner_text("header .notice")
    assert "No rule meets" in page.inner_text("#rules")


def test_outliers_alone(visit, duck):
    page = visit(make_report(*loaded(duck, OUTLIERS), None).html)
    assert page.locator("h2").all_inner_texts() == ["Why rows stand out", "Outliers"]
    assert page.inner_text("#reasons li").startswith("1 row: Has jam but no <tea>.")
    page.locator("#outliers summary").press("Enter")
    oddest = page.inner_text("#outliers tbody tr")
    for text in (f"<b>south</b>, {LONG_ID}", "Has jam but no <tea>.", "Has jam but no egg."):
        assert oddest.count(text) == 1


def test_sequences_alone(visit, duck):
    page = visit(make_report(*loaded(duck, SEQUENCES), None).html)
    rule = page.locator("#sequence-rules td").all_inner_texts()
    assert rule[0] == (
        "Of the 3 customers with D, then B and F, 2 (66.7%) later had A, typically after 2.5 days."
    )
    assert rule[-1] == "2.5 days"
    page.get_by_label("Search sequences").fill("f")
    shown = page.locator("#sequences td").all_inner_texts()
    assert shown == ["D, then B and F, then A", "2", "50%", "1 day"]


def test_a_notebook_display_is_small_and_kept_apart(visit):
    display = mine(lines(BASKETS), **SETTINGS)._repr_html_()
    assert len(display) < 100_000
    page = visit(f"<meta charset=utf-8><style>button {{ display: none }}</style>{display}")
    page.frame_locator("iframe").locator("#rules .sentence").first.wait_for(state="visible")
    assert page.evaluate("document.querySelector('iframe').contentDocument") is None
