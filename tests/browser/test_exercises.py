"""Exercises, from setting to marking. Students and teachers use the keyboard alone."""

import csv
from contextlib import closing

import pytest
from playwright.sync_api import expect

from benchmarks.app_server import settle
from corefcore.workspace import Workspace
from corefcore.workspace.exercises.files import answer_file
from corefcore.workspace.exercises.kept import all_kept, remove
from corefcore.workspace.exercises.records import Task
from corefcore.workspace.samples import sample
from tests.browser.accessibility import faults_in
from tests.workspace.exercises.lessons import RAID, STORM, VOTE, answered, set_in

RIGHT = "ArrowRight"


@pytest.fixture
def workspace(server):
    with closing(Workspace(server.workspace)) as workspace:
        yield workspace
        for kept in all_kept(workspace):
            remove(workspace, kept, kept.teacher or "Ann")


class Person:
    def __init__(self, page, server, **query):
        self.page, self.server = page, server
        page.goto(server.url("exercises", **query))

    def button(self, name):
        return self.page.get_by_test_id("stMain").get_by_role("button", name=name).first

    def push(self, name):
        expect(self.button(name)).to_be_visible()
        settle(self.page)
        self.button(name).press("Enter")
        settle(self.page)

    def type(self, label, text):
        field = self.page.get_by_role("textbox", name=label)
        field.fill(text)
        field.press("Tab")

    def pick(self, label, text):
        field = self.page.get_by_role("combobox", name=label)
        field.press_sequentially(text)
        expect(self.page.get_by_role("option", name=text).first).to_be_visible()
        field.press("Enter")
        settle(self.page)

    def begin(self, name):
        self.type("Your name", name)
        self.push("Begin")
        self.keys()

    def keys(self, *keys):
        for key in ("Shift", *keys):
            self.page.keyboard.press(key)
            expect(self.page.locator(".root[data-state]")).to_have_attribute("data-state", "saved")

    def upload(self, *paths):
        self.page.locator("input[type=file]").set_input_files(paths)

    def save(self, name, folder):
        with self.page.expect_download() as download:
            self.push(name)
        download.value.save_as(path := folder / download.value.suggested_filename)
        return path


def test_an_exercise_is_set_answered_in_two_other_workspaces_and_marked(
    server, workspace, start_server, new_page, tmp_path
):
    workspace.add_documents([RAID, VOTE], "Stories")
    teacher = Person(new_page(), server)
    page = teacher.page
    teacher.push("Set an exercise")
    page.get_by_role("radio", name="Find the events").press("ArrowDown")
    settle(page)
    teacher.pick("Collection", "Stories")
    teacher.pick("Documents", "raid")
    teacher.pick("Documents", "vote")
    page.keyboard.press("Escape")
    teacher.type("Title", "Week 1")
    teacher.type("Instructions", "Read it *twice*.")
    page.get_by_role("radio", name="Practice").press("ArrowDown")
    teacher.type("Your name", "Tess")
    teacher.push("Set the exercise")
    exercise = teacher.save("File for students", tmp_path)

    # Gold has 3 pairs in `raid` and 1 in `vote`. Ann makes one right pair in each.
    # Bob groups each text's three like words: 1 right pair of 3.
    files = []
    for name, in_raid, in_vote in (("Ann", [], []), ("Bob", [RIGHT, RIGHT, "1"], [RIGHT, "1"])):
        student = Person(new_page(), start_server())
        student.upload(exercise)
        expect(student.page.locator("em")).to_have_text("twice")
        student.begin(name)
        expect(student.button("Check")).to_have_count(0)
        student.keys(RIGHT, RIGHT, "1", *in_raid, "]", RIGHT, RIGHT, "1", *in_vote)
        expect(student.page.get_by_role("combobox", name="Document")).to_have_value("2 of 2: vote")
        student.push("Hand in")
        files.append(student.save("Save my answer file", tmp_path))
        student.page.close()

    other = answered(workspace, set_in(workspace, Task.GROUP, [VOTE], title="Week 2"), "Cy")
    ann = files[0].read_bytes()
    for name, content in (("cut", ann[:300]), ("twice", ann), ("wrong", answer_file(other)[1])):
        files.append(tmp_path / f"{name}.json")
        files[-1].write_bytes(content)
    teacher.push("Class")
    teacher.upload(*files)
    expect(page.locator(".figures :is(th, td)")).to_have_text(
        [
            *("Student", "Mean", "raid", "vote"),
            *("Ann", "75.0", "50.0", "100.0"),
            *("Bob", "41.7", "33.3", "50.0"),
            *("Class of 2", "58.3", "41.7", "75.0"),
        ]
    )
    problems = page.get_by_test_id("stAlert").get_by_role("listitem")
    expect(problems).to_have_count(3)
    for cause in ("cut.json: damaged", "repeats Ann's answer", "another exercise, “Week 2”"):
        expect(problems.filter(has_text=cause)).to_have_count(1)
    with teacher.save("CSV", tmp_path).open(encoding="utf-8-sig") as table:
        means = {row["student"]: row["mean"] for row in csv.DictReader(table)}
    assert means == {"Ann": "75.0", "Bob": "41.67"}

    teacher.push("Mistakes")
    commonest = page.locator(".mistake").first
    for words in ("“raid” and “attack” are one event", "2 of 2", "hurt nobody"):
        expect(commonest).to_contain_text(words)
    expect(commonest.get_by_text("Ann, Bob")).to_be_hidden()
    page.get_by_role("checkbox", name="Show who").press("Space")
    expect(commonest.get_by_text("Ann, Bob")).to_be_visible()
    teacher.pick("Whose mistakes", "Bob")
    expect(page.locator(".mark")).to_have_text("41.7 out of 100")
    expect(page.locator(".mistake")).to_have_count(3)


def test_no_screen_gives_graded_work_away_on_a_shared_server(server, workspace, page):
    kept = set_in(workspace, Task.GROUP, [sample("harbour-blast")])
    student = Person(page, server, exercise=kept.exercise.id)
    student.begin("Ann")
    student.keys(RIGHT, RIGHT, RIGHT, "q")
    editor = page.locator(".editor")
    expect(editor.get_by_role("tab")).to_have_text(["Hoppers", "History"])
    expect(editor.locator(".score, .differs, .missed, .grouped")).to_have_count(0)
    expect(editor).not_to_contain_text("%")
    for name in ("Check", "Class", "File for students", "Copy with solutions", "Remove"):
        expect(student.button(name)).to_have_count(0)
    student.keys("1")
    student.push("Hand in")
    student.push("Hand in on this server")
    expect(page.get_by_text("Your teacher has this answer")).to_be_visible()

    def visit(screen):
        settle(page)
        page.get_by_test_id("stTopNavLink").filter(has_text=screen).press("Enter")
        expect(page).to_have_title(f"{screen} · corefcore")
        settle(page)

    closed = page.get_by_text("the graded exercise “Week 1”")
    student.push("All")
    student.push("Same event or not")  # a ready exercise on the same sample
    expect(closed).to_be_visible()
    visit("Sieves")
    student.pick("Document", "harbour-blast (sample)")
    for screen in ("Sieves", "Correct", "Hierarchy", "Learn", "Documents", "Across"):
        visit(screen)
        expect(closed).to_be_visible()
        expect(page.locator(".mention")).to_have_count(0)
    visit("Errors")
    expect(page.get_by_role("combobox", name="Collection")).to_have_value("Samples (8)")
    page.goto(server.url("learn", doc="camper-van", lesson="Metric playground", annotator="Ann"))
    expect(closed).to_be_visible()

    teacher = Person(page, server, exercise=kept.exercise.id, annotator="Tess")
    teacher.push("End the exercise")
    teacher.push("Class")
    expect(page.locator(".figures")).to_contain_text("Ann")
    Person(page, server, exercise=kept.exercise.id, annotator="Ann").push("Check")
    expect(page.locator(".mistake").first).to_contain_text("are one event")


def test_finding_and_building_are_checked_with_reasons(server, workspace, new_page):
    page = new_page(viewport={"width": 1024, "height": 768})
    finding, building = (
        set_in(workspace, task, [STORM], graded=False, title=task.title())
        for task in (Task.FIND, Task.HIERARCHY)
    )
    student = Person(page, server, exercise=finding.exercise.id)
    student.begin("Ann")
    student.keys("a", *"gale", "Enter", "a", *"shed", "Enter")
    student.push("Check")
    expect(page.locator(".mark")).to_have_text("33.3 out of 100")
    page.keyboard.press("ArrowDown")
    expect(page.locator("[data-current]")).to_have_text("felled")
    expect(page.locator(".mistake").last).to_contain_text("“shed” is no event in gold")
    assert not faults_in(page)

    student = Person(page, server, exercise=building.exercise.id)
    student.begin("Ann")
    student.keys("ArrowDown", "i", "ArrowDown", "Enter")
    student.push("Check")
    expect(page.locator(".mistake").first).to_contain_text("The larger event goes above")
    expect(page.locator(".trees h3")).to_have_text(["Your answer", "Gold"])
    page.emulate_media(color_scheme="dark")
    assert not faults_in(page)


def test_predictions_are_saved_and_explained(server, workspace, new_page):
    student = Person(page := new_page(viewport={"width": 1024, "height": 768}), server)
    student.push("Think like a sieve")
    student.begin("Ann")
    (kept,) = all_kept(workspace)
    (sheet,), (solution,) = kept.exercise.sheets, kept.solutions
    first, *rest = (ruling.right for ruling in solution.rulings)
    wrong = (first + 1) % len(sheet.options)
    page.keyboard.type("".join(str(choice + 1) for choice in (wrong, *rest)))
    student.keys()
    assert not faults_in(page)
    student.push("Check")
    expect(page.locator(".mistake .why")).to_contain_text([solution.rulings[0].reasons[wrong]])
    expect(page.locator(".heading")).to_contain_text(f"{len(rest)} of {len(rest) + 1} pairs right")
