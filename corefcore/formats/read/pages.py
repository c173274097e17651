"""Markdown and saved web pages, read as their prose: no markup, code, menus or addresses."""

import re
import warnings

import yaml
from bs4 import BeautifulSoup, Tag
from markdown_it import MarkdownIt
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

from corefcore.core.document import DATE
from corefcore.formats.common.articles import TITLE_FIELDS, article, fields_among
from corefcore.formats.common.decoding import split_lines
from corefcore.formats.common.limits import MAX_HTML, MAX_MARKDOWN, refuse_above
from corefcore.formats.common.reading import Reading
from corefcore.formats.common.sources import Source
from corefcore.formats.read.fields import flattened
from corefcore.formats.read.plain import keep
from corefcore.support.wording import one_line

_NOT_PROSE = (
    "head, title, script, style, noscript, template, svg, iframe, button, select, textarea, nav, "
    "aside, footer, dialog, pre:has(code), [hidden], [aria-hidden=true], [role=navigation], "
    "[role=banner], [role=contentinfo], [role=complementary], [role=dialog], body > header, "
    ".footnote-ref, .footnote-backref, sup.reference"
)
_BLOCKS = re.compile(
    r"^(p|div|h[1-6]|li|dt|dd|tr|blockquote|pre|section|article|header|figcaption|caption|hr)$"
)
_STATED_DATES = ("meta[property$=published_time]", "meta[name=date i]")
_DATES = ("[itemprop=datePublished]", "time[datetime]")
_BESIDE = "nav *, aside *, [role=navigation] *, [role=complementary] *"
_FULL_STOP = re.compile(r"(?<![ap]\.m)[.!?][\"'”’)]*\s*$")
_EMBEDDED_FILE = re.compile(r"(?<=;base64,)[A-Za-z0-9+/=]+")
_BREAK = "\0"  # no text that was read holds one


def read(source: Source, reading: Reading) -> None:
    is_markdown = source.suffix in (".md", ".markdown")
    markup = _EMBEDDED_FILE.sub("", source.text)
    refuse_above(MAX_MARKDOWN if is_markdown else MAX_HTML, len(markup), "characters of markup")
    html, fields = _rendered(markup, reading) if is_markdown else (markup, {})
    with warnings.catch_warnings(action="ignore"):  # advice to programmers
        page = BeautifulSoup(html, "lxml")
    stated = [tag for kind in _STATED_DATES for tag in page.select(kind)]
    dates = [(tag, list(tag.parents)) for tag in _date_tags(page)]
    titles = [fields.pop(name) for name in fields_among(fields, TITLE_FIELDS)[:1]]
    titles += [tag.text for tag in page.select("title")[:1]]
    for tag in page.select(_NOT_PROSE):
        tag.extract()
    body = _story_in(page)
    own = [tag for tag, around in dates if any(parent is body for parent in around)]
    for dated in [*stated, *own, *(tag for tag, _ in dates)][:1]:
        fields.setdefault(DATE, str(dated.get("content") or dated.get("datetime") or dated.text))
    heading = one_line(first.text) if (first := body.find("h1") or page.find("h1")) else ""
    paragraphs = _paragraphs(body)
    if heading and (paragraphs[:1] == [heading] or not is_markdown):
        titles.insert(0, heading)
        paragraphs = [paragraph for paragraph in paragraphs if paragraph != titles[0]]
    text = "\n\n".join(paragraphs)
    keep(article(source.stem, text, titles[0] if titles else "", fields), source, reading)


def _date_tags(page: BeautifulSoup) -> list[Tag]:
    """Those that may date the page: not a sidebar's, nor a day that a sentence mentions."""
    marked, times = (page.select(f"{kind}:not({_BESIDE})") for kind in _DATES)
    lines = {id(line): line for tag in times if (line := tag.find_parent("p"))}
    sentences = {key for key, line in lines.items() if _FULL_STOP.search(line.text)}
    return [*marked, *(tag for tag in times if id(tag.find_parent("p")) not in sentences)]


def _rendered(text: str, reading: Reading) -> tuple[str, dict[str, str]]:
    """Markdown as HTML, and the fields of its front matter."""
    markdown = MarkdownIt().enable(["table", "strikethrough"])
    markdown.use(front_matter_plugin).use(footnote_plugin)
    text = "\n".join(split_lines(text)).lstrip("\n")
    fields: object = {}
    tokens = markdown.parse(text)
    if all(_FULL_STOP.search(token.content) for token in tokens if token.type == "code_block"):
        markdown.disable("code")  # paragraphs that someone indented
    for token in tokens[:1]:
        if token.type == "front_matter":
            try:
                fields = yaml.load(token.content, yaml.BaseLoader)  # every value stays text
            except (yaml.YAMLError, RecursionError):
                reading.warn("left out the front matter, which is not valid YAML")
    return markdown.render(text), flattened(fields)[0] if isinstance(fields, dict) else {}


def _story_in(page: BeautifulSoup) -> Tag:
    """The article that holds most of the page's paragraphs; else its main part; else all."""
    main = page.select_one("main, [role=main]") or page

    def size(tag: Tag) -> int:
        return sum(len(paragraph.text) for paragraph in tag.find_all("p"))

    longest = max(main.find_all("article"), key=size, default=main)
    beside = [*longest.find_previous_siblings("article"), *longest.find_next_siblings("article")]
    is_post = not longest.find("h1") and any(a.get("class") == longest.get("class") for a in beside)
    return longest if 2 * size(longest) > size(main) and not is_post else main


def _paragraphs(body: Tag) -> list[str]:
    for tag in body.find_all(["br", "td", "th"]):
        tag.append(_BREAK if tag.name == "br" and _is_second_break(tag) else " ")
    for tag in body.find_all(_BLOCKS):
        tag.insert(0, _BREAK)
        tag.append(_BREAK)
    return [words for part in body.get_text().split(_BREAK) if (words := one_line(part))]


def _is_second_break(tag: Tag) -> bool:
    before = (
        other for other in tag.previous_siblings if isinstance(other, Tag) or str(other).strip()
    )
    return getattr(next(before, None), "name", "") == "br"
