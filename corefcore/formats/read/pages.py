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
_DATES = "meta[property$=published_time], [itemprop=datePublished], meta[name=date], time[datetime]"
_BREAK = "\0"  # no text that was read holds one


def read(source: Source, reading: Reading) -> None:
    is_markdown = source.suffix in (".md", ".markdown")
    html, fields = _rendered(source.text, reading) if is_markdown else (source.text, {})
    with warnings.catch_warnings(action="ignore"):  # advice to programmers
        page = BeautifulSoup(html, "lxml")
    if dated := page.select_one(_DATES):
        fields.setdefault(DATE, str(dated.get("content") or dated.get("datetime") or dated.text))
    titles = [fields.pop(name) for name in fields_among(fields, TITLE_FIELDS)[:1]]
    titles += [tag.text for tag in page.select("title")[:1]]
    for tag in page.select(_NOT_PROSE):
        tag.extract()
    body = _story_in(page)
    heading = one_line(first.text) if (first := body.find("h1") or page.find("h1")) else ""
    paragraphs = _paragraphs(body)
    if heading and (paragraphs[:1] == [heading] or not is_markdown):
        titles.insert(0, heading)
        paragraphs = [paragraph for paragraph in paragraphs if paragraph != titles[0]]
    text = "\n\n".join(paragraphs)
    keep(article(source.stem, text, titles[0] if titles else "", fields), source, reading)


def _rendered(text: str, reading: Reading) -> tuple[str, dict[str, str]]:
    """Markdown as HTML, and the fields of its front matter."""
    markdown = MarkdownIt().enable(["table", "strikethrough"])
    markdown.use(front_matter_plugin).use(footnote_plugin)
    text = "\n".join(split_lines(text)).lstrip("\n")
    fields: object = {}
    for token in markdown.parse(text)[:1]:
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
    return longest if 2 * size(longest) > size(main) else main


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
