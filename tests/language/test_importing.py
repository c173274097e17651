import subprocess
import sys

from recipes.export_syntax import STANZA_MODELS

# Holds torch half imported until the other thread has had its chance to import NLTK.
RACE = """
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from corefcore.language import phrases
from corefcore.language.parser import Parser

pool, trees = ThreadPoolExecutor(1), []

def interrupt(event, arguments):
    if event == "import" and arguments[0].startswith("torch.") and not trees:
        trees.append(pool.submit(phrases._tree_class))
        wait(trees, timeout=5)

sys.addaudithook(interrupt)
Parser(sys.argv[1]).warm_up()
print(trees[0].result().__name__)
"""


def test_phrase_trees_can_be_asked_for_while_the_parser_is_still_loading():
    command = [sys.executable, "-c", RACE, STANZA_MODELS]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.stdout.strip() == "Tree", done.stderr
