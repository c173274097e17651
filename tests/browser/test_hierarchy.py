import re

from playwright.sync_api import expect


def open_tree(page, server, **query):
    page.goto(server.url("hierarchy", doc="river-flood", given="mentions", **query))
    page.wait_for_selector(".node")


def marked(page, mark):
    return page.locator(".node", has_text=mark).all()


def test_a_deep_link_opens_a_tree_whose_edges_explain_themselves(server, page):
    open_tree(page, server)
    expect(page.get_by_role("link", name="Documents")).to_be_visible()
    expect(page.locator("[data-kind=subevent] [data-metric=MUCp]")).to_have_text(re.compile(r"\d"))
    card = page.locator("[data-part=evidence]")

    marked(page, "✓")[0].click()
    expect(card).to_contain_text("✓ correct")
    expect(card).to_contain_text("Found by")
    expect(card.locator(".checks li").first).to_be_visible()
    expect(card.locator(".sentence mark").first).to_be_visible()

    page.locator(".node").first.click()
    expect(card.locator("h3")).to_contain_text("mention")

    assert marked(page, "?")
    page.get_by_label("Missing links").uncheck()
    assert not marked(page, "?")
    linked = page.locator(".node").count()
    page.get_by_label("Unlinked hoppers").check()
    assert page.locator(".node").count() > linked


def test_a_reversed_link_is_marked_and_survives_a_rerun(server, page):
    open_tree(page, server, annotator="ada")
    card = page.locator("[data-part=evidence]")
    card.locator(".links .mark", has_text="✓").first.click()
    page.get_by_role("button", name="Reverse").click()
    expect(page.locator("[data-part=scores]")).to_contain_text("Corrected against gold")
    (row,) = marked(page, "⇅")
    child = row.locator(".chip").inner_text()

    page.get_by_role("link", name="Sieves").click()
    page.get_by_role("button", name="Members").click()
    expect(page.locator(".tree ul .chip").first).to_have_text(child, use_inner_text=True)

    page.get_by_role("link", name="Hierarchy").click()
    page.wait_for_selector(".hierarchy")
    page.get_by_text("With my corrections").click()
    expect(page.locator("[data-part=scores]")).to_contain_text("Resolver against gold")
    assert not marked(page, "⇅")
