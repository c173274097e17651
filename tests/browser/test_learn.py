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
    assert [name[0] for name in visited[4:10]] == list("123456")
    assert visited[10] == "Sharing"
    assert set(visited[11:]) == {"Members", "Subevents"}
    assert guesses >= 6
    expect(lesson).to_contain_text(f"of {guesses} matched the resolver")
    page.reload()
    expect(onward).to_have_text("Finished")


def test_moving_a_mention_reworks_each_fraction(server, page):
    page.goto(server.url("learn", lesson="Metric playground"))
    recall = page.locator("[data-working=MUC] .sum").first
    expect(recall).to_contain_text("66.7%")
    page.get_by_role("button", name="As gold").click()
    expect(page.locator("[data-metric=AVG] .value")).to_have_text("100.0")
    page.locator(".box:has(button.token:nth-child(3)) .token").first.drag_to(
        page.locator(".box.new")
    )
    expect(recall).to_contain_text("66.7%")
    expect(page.locator("[data-working=MUC] .sum").last).to_contain_text("100.0%")
    page.locator("button.token").last.click()
    page.get_by_role("button", name="Move here").first.click()
    expect(page.locator(".box:has(button.token)")).to_have_count(4)
    expect(page.locator("[data-metric=AVG] .change")).to_have_text(re.compile("[▲▼]"))


def test_the_property_curves_are_drawn(server, page):
    page.goto(server.url("learn", lesson="Hierarchy metrics"))
    expect(page.get_by_test_id("stVegaLiteChart")).to_have_count(3)
    expect(page.get_by_role("table")).to_contain_text("Monotonicity")
