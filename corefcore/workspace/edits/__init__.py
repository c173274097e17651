"""Everything a person can do to a layer. An edit is a value; applying it changes nothing else."""

from corefcore.workspace.edits.base import Edit, Refusal, Remedy, Several
from corefcore.workspace.edits.hoppers import AcceptLink, Join, NameHopper, RejectLink
from corefcore.workspace.edits.layer import MarkDone, Relabel, Start
from corefcore.workspace.edits.links import AddLink, RemoveLink, ReverseLink
from corefcore.workspace.edits.mentions import (
    AddMention,
    DeleteMentions,
    SetNote,
    SetRealis,
    SetSpan,
    SetSubtype,
)
from corefcore.workspace.edits.participants import (
    AddArgument,
    AdoptParticipants,
    ChainEntities,
    DeleteEntities,
    RemoveArgument,
    ResizeEntity,
    SetEntity,
    UnchainEntities,
)
from corefcore.workspace.edits.splitting import Split

__all__ = [
    "AcceptLink",
    "AddArgument",
    "AddLink",
    "AddMention",
    "AdoptParticipants",
    "ChainEntities",
    "DeleteEntities",
    "DeleteMentions",
    "Edit",
    "Join",
    "MarkDone",
    "NameHopper",
    "Refusal",
    "RejectLink",
    "Relabel",
    "Remedy",
    "RemoveArgument",
    "RemoveLink",
    "ResizeEntity",
    "ReverseLink",
    "SetEntity",
    "SetNote",
    "SetRealis",
    "SetSpan",
    "SetSubtype",
    "Several",
    "Split",
    "Start",
    "UnchainEntities",
]
