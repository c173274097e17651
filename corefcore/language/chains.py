"""A small deterministic entity resolver. It chains event nouns too, which sieve 2 needs."""

from collections import defaultdict
from collections.abc import Mapping

from corefcore.core.document import Entity
from corefcore.language.parse import NOMINAL, Parse, Sentence, Word
from corefcore.language.participants import is_time, noun_class

PRONOUN_REACH = 2  # sentences
_FIRST_PERSON = frozenset({"i", "me", "my", "myself", "mine"})
_MALE = frozenset({"he", "him", "his", "himself"})
_FEMALE = frozenset({"she", "her", "hers", "herself"})
_NEUTER = frozenset({"it", "its", "itself"})
_PLURAL = frozenset({"they", "them", "their", "themselves"})
_MALE_NOUNS = frozenset({"man", "boy", "father", "son", "brother", "husband", "king", "mr", "mr."})
_FEMALE_NOUNS = frozenset(
    {"woman", "girl", "mother", "daughter", "sister", "wife", "queen", "mrs", "mrs.", "ms", "ms."}
)
_COLLECTIVES = frozenset({"police", "people", "couple", "family", "crew", "staff", "group"})
_INTRODUCES_NEW = frozenset({"a", "an", "another", "other", "some", "no", "any", "second", "new"})
_CANDIDATES_BY_HEAD = 20


class Chains:
    """Words that head mentions of one entity share a chain. Rules leave a stated one as it is."""

    def __init__(self, parse: Parse, entities: Mapping[Word, Entity]) -> None:
        self._parse = parse
        self._types = {word: entity.type for word, entity in entities.items()}
        self._stated = {word: entity.chain for word, entity in entities.items() if entity.chain}
        self._earlier: dict[Word, Word] = {}
        self._by_name: dict[str, Word] = {}
        self._by_head: dict[str, list[Word]] = defaultdict(list)
        self._genders: dict[Word, frozenset[str]] = {}
        first: dict[str, Word] = {}
        for word in parse.words:
            if word.upos in NOMINAL or word in entities:
                antecedent = self._antecedent(parse.sentences[word.sentence], word)
                if word in self._stated:
                    antecedent = first.setdefault(self._stated[word], word)
                if antecedent is not None and self.chain(antecedent) is not word:
                    self._earlier[word] = self.chain(antecedent)

    def chain(self, word: Word) -> Word:
        """The chain's first word."""
        while word in self._earlier:
            word = self._earlier[word]
        return word

    def name(self, word: Word) -> str:
        return self._stated.get(self.chain(word)) or f"C{self.chain(word).start}"

    def _antecedent(self, sentence: Sentence, word: Word) -> Word | None:
        if word.upos == "PRON":
            return self._of_pronoun(sentence, word)
        parent = sentence.parent(word)
        if word.relation == "flat":
            return parent
        by_words = self._of_noun(sentence, word) if word.upos == "NOUN" else None
        by_words = by_words or (self._of_name(sentence, word) if word.upos != "NOUN" else None)
        if parent and word.relation == "appos":
            if by_words is None:
                return parent
            free = self.chain(parent) is parent and parent not in self._stated
            if free and self.chain(by_words) is not parent:
                self._earlier[parent] = self.chain(by_words)
        return by_words

    def _of_name(self, sentence: Sentence, word: Word) -> Word | None:
        parts = [w.text for w in sentence.core_phrase(word) if w.text[0].isupper()] or [word.text]
        name = " ".join(parts).lower()
        aliases = [name]
        if len(parts) > 1:
            aliases.append("".join(part[0] for part in parts).lower())  # an acronym
            if self._types.get(word) == "PER" or sentence.children(word, "flat"):
                aliases.append(parts[-1].lower())  # a surname
        lookups = [name.replace(".", ""), *aliases[2:]]
        found = next((self._by_name[key] for key in lookups if key in self._by_name), None)
        for alias in aliases:
            self._by_name.setdefault(alias.replace(".", ""), word)
        self._by_head[word.lemma].append(word)
        return found

    def _of_noun(self, sentence: Sentence, word: Word) -> Word | None:
        earlier = self._by_head[word.lemma][-_CANDIDATES_BY_HEAD:]
        self._by_head[word.lemma].append(word)
        introduces = any(c.lemma in _INTRODUCES_NEW for c in sentence.children(word, "det", "amod"))
        own = modifiers(sentence, word)
        for other in reversed(earlier):
            # A headline drops its articles, so the story may introduce the same thing again.
            if introduces and not self._parse.layout.in_headline(other.start):
                continue
            theirs = modifiers(self._parse.sentences[other.sentence], other)
            if other.is_plural == word.is_plural and (own <= theirs or theirs <= own):
                return other
        return None

    def _of_pronoun(self, sentence: Sentence, word: Word) -> Word | None:
        form, layout = word.text.lower(), self._parse.layout
        clause = sentence.parent(word)
        if word.xpos in ("WP", "WDT", "WP$"):
            return sentence.parent(clause) if clause and clause.relation == "acl:relcl" else None
        if form in _FIRST_PERSON:
            author = "" if layout.in_quote(word.start) else layout.author_at(word.start)
            return self._by_name.setdefault(author.lower(), word) if author else None
        if form not in _MALE | _FEMALE | _NEUTER | _PLURAL or word.relation == "expl":
            return None
        for number in range(word.sentence, max(word.sentence - PRONOUN_REACH, 0) - 1, -1):
            words = self._parse.sentences[number].words
            options = [w for w in words if w.start < word.start and self._agrees(w, word)]
            if options:
                chosen = min(options, key=lambda w: not w.relation.startswith("nsubj"))
                if form in _MALE | _FEMALE:
                    self._genders[self.chain(chosen)] = _MALE if form in _MALE else _FEMALE
                return chosen
        return None

    def _agrees(self, word: Word, pronoun: Word) -> bool:
        form = pronoun.text.lower()
        if word.upos == "PRON":
            return any({word.text.lower(), form} <= s for s in (_MALE, _FEMALE, _NEUTER, _PLURAL))
        if word.upos not in NOMINAL or word.relation in ("compound", "flat") or is_time(word):
            return False
        same_verb = (word.sentence, word.head) == (pronoun.sentence, pronoun.head)
        if same_verb and pronoun.relation == "obj" and not form.endswith(("self", "selves")):
            return False  # "the guard shot him"
        if form in _PLURAL:
            return word.is_plural or word.lemma in _COLLECTIVES
        is_person = self._types.get(word, "") in ("PER", "Person") or (
            word.upos == "NOUN" and noun_class(word) == "noun.person"
        )
        if word.is_plural or is_person == (form in _NEUTER):
            return False
        other_gender = _FEMALE_NOUNS if form in _MALE else _MALE_NOUNS
        known = self._genders.get(self.chain(word))
        return form in _NEUTER or (word.lemma not in other_gender and form in (known or [form]))


def modifiers(sentence: Sentence, word: Word) -> frozenset[str]:
    """The adjectives, nouns and numbers that stand before a noun."""
    found = sentence.children(word, "amod", "compound", "nummod")
    return frozenset(w.text.lower() for w in found if w.relation != "compound:prt")
