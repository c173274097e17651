import re

from playwright.sync_api import expect


def test_the_guided_walk_can_be_finished_with_a_guess_at_every_link(server, page):
    page.goto(server.url("learn"))
    lesson, onward = page.locator("[data-part=lesson]"), page.locator(".controls .primary")
    expect(lesson).to_contain_text("How many events")
    chapters, guesses = [], 0
    while onward.inner_text() != "Finished":
        chapters.append(page.locator(".chapters [aria-current=step]").inner_text())
        if onward.inner_text() == "Reveal":
            assert lesson.locator(".checks").count() == 0
            page.keyboard.press("1")
            guesses += 1
            expect(lesson.locator(".guess")).to_be_visible()
            expect(lesson.locator(".checks")).to_be_visible()
        page.keyboard.press("ArrowRight")
    visited = list(dict.fromkeys(chapters))
    assert visited[:4] == ["Story", "Triggers", "Arguments", "Hoppers"]
    sharing = visited.index("Sharing")
    assert [name[0] for name in visited[4:sharing]][:6] == list("123456")
    assert set(visited[sharing + 1 :]) == {"Members", "Subevents"}
    assert guesses >= 6
    expect(lesson).to_contain_text(f"of {guesses} matched the resolver")
    page.reload()
    expect(onward).to_have_text("Finished")


def test_moving_a_mention_reworks_each_fraction(server, page):
    page.goto(server.url("learn", lesson="Metric playground"))
    recall = page.locator("[data-working=MUC] .sum").first
    expect(recall).to_contain_text("66.7%")
    page.get_by_role("button", name="As gold").click()
    expect(page.locator(".scores")).to_contain_text("Same as gold")
    page.locator(".box:has(button.token:nth-child(3)) .token").first.drag_to(
        page.locator(".box.new")
    )
    expect(recall).to_contain_text("66.7%")
    expect(page.locator("[data-working=MUC] .sum").last).to_contain_text("100.0%")
    page.locator("button.token").last.click()
    page.get_by_role("button", name="Move here").first.click()
    expect(page.locator(".box:has(button.token)")).to_have_count(4)
    expect(page.locator("[data-metric=AVG] .change")).to_have_text(re.compile("[▲▼]"))


def test_the_fractions_of_five_events_equal_those_worked_out_by_hand(server, page):
    def expect_working(metric, fractions, total):
        section = page.locator(f"[data-working={metric}]")
        expect(section.locator(".total .value")).to_have_text(total)
        shown = [text.split() for text in section.locator(".result").all_inner_texts()]
        assert " ".join(map("/".join, shown)) == fractions

    # Gold: attack > blast > {collapse, injuries}, attack > gunfire.
    page.goto(server.url("learn", lesson="Hierarchy playground"))
    page.get_by_role("button", name="As gold").click()
    page.get_by_label("Yours: gunfire is part of").select_option(label="nothing")
    yours = page.locator("[data-side=yours]")
    yours.locator("[data-event='3'] .chip").drag_to(yours.locator("[data-event='0'] .chip"))
    # Yours: attack > {blast > collapse, injuries}, and gunfire alone. Two of the three links are
    # gold's. Of 20 ordered pairs, gold links 4, yours 3 and either 5. The top three nodes match.
    expect_working("MUCp", "2/4 2/3", "57.1")
    expect_working("BLANCp", "2/4 2/3 15/16 15/17", "74.0")
    expect_working("NSTMp", "3/5", "60.0")
    expect_working("Sibling", "0/2 0/1", "0.0")
    page.get_by_label("Gold: injuries is part of").select_option(label="attack")
    expect_working("Sibling", "1/3 1/1", "50.0")
    page.reload()
    expect_working("MUCp", "3/4 3/3", "85.7")


def test_the_property_curves_are_drawn(server, page):
    page.goto(server.url("learn", lesson="Hierarchy metrics"))
    expect(page.get_by_test_id("stVegaLiteChart")).to_have_count(3)
    expect(page.get_by_role("table")).to_contain_text("Monotonicity")
