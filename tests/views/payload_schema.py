"""Prints the payloads' JSON Schema, from which `npm run check` makes the scripts' types."""

import importlib
import json
import pkgutil

import msgspec

from corefcore import views

modules = [
    importlib.import_module(found.name)
    for found in pkgutil.walk_packages(views.__path__, "corefcore.views.")
]
payloads = {
    value: None
    for module in modules
    for value in vars(module).values()
    if isinstance(value, type)
    and issubclass(value, msgspec.Struct)
    and value.__module__ == module.__name__
}
each, definitions = msgspec.json.schema_components(list(payloads))
print(json.dumps({"title": "Payload", "anyOf": each, "$defs": definitions}))
