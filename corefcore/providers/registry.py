"""Every provider, and how it loads each component that it serves."""

from collections.abc import Callable, Mapping

from corefcore.providers.classic import arguments, pairs, parents, realis, triggers, word_fixes
from corefcore.providers.classic.known_pairs import KnownPairs
from corefcore.providers.encoder.entities import EncoderEntities
from corefcore.providers.encoder.links import EncoderLinks
from corefcore.providers.encoder.mentions import EncoderRealis, EncoderTriggers
from corefcore.providers.encoder.parents import EncoderParents
from corefcore.providers.encoder.roles import EncoderRoles
from corefcore.providers.manifest import CLASSIC, ENCODER, RULES, Component
from corefcore.providers.protocols import Source

PROVIDERS: dict[str, Mapping[Component, Callable[[Source], object]]] = {
    CLASSIC: {
        Component.TRIGGERS: triggers.TypedTriggers.load,
        Component.OPEN_EVENTS: triggers.OpenTriggers.load,
        Component.WORD_FIXES: lambda source: word_fixes.WordFixes(dict(source.entry["words"])),
        Component.REALIS: realis.Realis.load,
        Component.ENTITIES: arguments.Entities.load,
        Component.ARGUMENTS: arguments.Arguments.load,
        Component.PAIRS: pairs.PaperPairs.load,
        Component.MORE_PAIRS: lambda source: KnownPairs.from_json(source.entry["counts"]),
        Component.LINKS: lambda source: source.part(Component.PAIRS).ranker,
        Component.SUBEVENTS: parents.ParentChooser.load,
    },
    ENCODER: {
        Component.TRIGGERS: EncoderTriggers.load,
        Component.REALIS: EncoderRealis.load,
        Component.ENTITIES: EncoderEntities.load,
        Component.ARGUMENTS: EncoderRoles.load,
        Component.LINKS: EncoderLinks.load,
        Component.SUBEVENTS: EncoderParents.load,
    },
    RULES: {
        Component.REALIS: lambda _: realis.Realis(),
        Component.ARGUMENTS: lambda _: arguments.Arguments(),
    },
}
