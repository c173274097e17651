"""Everything a person can do to a layer. An edit is a value; applying it changes nothing else."""

from corefcore.workspace.edits.base import Edit, Refusal, Remedy, Several
from corefcore.workspace.edits.hoppers import AcceptLink, Join, NameHopper, RejectLink
from corefcore.workspace.edits.layer import MarkDone, Start
from corefcore.workspace.edits.links import AddLink, RemoveLink, ReverseLink
from corefcore.workspace.edits.mentions import (
    AddMention,
    DeleteMentions,
    SetNote,
    SetRealis,
    SetSpan,
    SetSubtype,
)
from corefcore.workspace.edits.splitting import Split

__all__ = [
    "AcceptLink",
    "AddLink",
    "AddMention",
    "DeleteMentions",
    "Edit",
    "Join",
    "MarkDone",
    "NameHopper",
    "Refusal",
    "RejectLink",
    "Remedy",
    "RemoveLink",
    "ReverseLink",
    "SetNote",
    "SetRealis",
    "SetSpan",
    "SetSubtype",
    "Several",
    "Split",
    "Start",
]
