"""A scheme's guidelines as HTML."""

from markdown_it import MarkdownIt


def guidelines_html(markdown: str) -> str:
    """Any HTML in them stays text, and an image, which would be fetched, stays a link."""
    renderer = MarkdownIt("js-default").disable("image")
    html: str = renderer.render(markdown)
    return html.replace("<a href=", '<a target="_blank" rel="noreferrer" href=')
