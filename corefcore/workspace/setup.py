"""How a collection is annotated: in what scheme, with what help, and how independently."""

from dataclasses import dataclass

from corefcore.core.scheme import Scheme
from corefcore.workspace.scheme_files import rich_ere_scheme


@dataclass(frozen=True)
class Setup:
    """What is switched off is hidden from everyone but the `lead`, who switched it off.

    `model` names the trained model that pre-labels the collection, if it has its own. An
    exercise's collection has its `task`, in one line.
    """

    own_scheme: Scheme | None = None
    model: str = ""
    suggestions: bool = True
    gold: bool = True
    other_layers: bool = True
    lead: str = ""
    task: str = ""

    @property
    def scheme(self) -> Scheme:
        return self.own_scheme or rich_ere_scheme()

    @property
    def hides_anything(self) -> bool:
        return not (self.suggestions and self.gold and self.other_layers)

    def suggests_to(self, annotator: str) -> bool:
        return self.suggestions or annotator == self.lead

    def shows_gold_to(self, annotator: str) -> bool:
        return self.gold or annotator == self.lead

    def shows_others_to(self, annotator: str) -> bool:
        return self.other_layers or annotator == self.lead
