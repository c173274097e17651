"""The jargon, explained once for every tooltip."""

GLOSSARY = {
    "mention": "One place where the text speaks of an event.",
    "trigger": "The word or words that most clearly express an event.",
    "subtype": "The kind of event, such as Conflict.Attack. Only mentions of one subtype corefer.",
    "realis": "Whether the event happened (Actual), is habitual (Generic), or is planned, "
    "denied or in doubt (Other).",
    "argument": "A participant, place or time of an event, with its role.",
    "inherited": "An argument found on another mention of the hopper, and shared with this one.",
    "retyped": "Sieves link only mentions of one subtype. So before they run, two that are very "
    "likely one event are given the same subtype.",
    "hopper": "The mentions that refer to one event.",
    "singleton": "A mention that corefers with no other.",
    "antecedent": "The earlier mention that a mention is linked to.",
    "sieve": "One pass over the mentions. It links a pair when all its conditions hold.",
    "condition": "A named test on two mentions.",
    "threshold": "The probability that a learned condition must exceed.",
    "subevent": "An event that is part of a larger one: a blast within an attack.",
    "member": "One instance of a collection of events: the first of three raids.",
    "gold": "The reference annotation that came with the document.",
    "genre": "Newswire and forum threads get different first sieves: one links the headline to "
    "the story, the other links quoted text to its source.",
    "Rich ERE": "The ontology of 38 event subtypes used at TAC KBP. Events outside it are "
    "labelled Other.Event.",
    "Mentions": "How well the events’ words were found (F1). It limits every other score.",
    "AVG": "How well the mentions are grouped, out of 100: the mean F1 of "
    "MUC, B³, CEAFe and BLANC, by which TAC KBP ranked systems.",
    "MUC": "Counts the links needed to hold each hopper together. It ignores singletons.",
    "B³": "For each mention, how much of its hopper is right; averaged over mentions.",
    "CEAFe": "Pairs gold and system hoppers one to one, and averages how well the pairs match.",
    "CEAFm": "Pairs gold and system hoppers one to one, and counts the mentions they share.",
    "BLANC": "The mean of two F1 scores: over pairs that corefer, and over pairs that do not.",
    "LEA": "For each hopper, the share of its links that are right; larger hoppers count for more.",
    "CoNLL F1": "The mean F1 of MUC, B³ and CEAFe: the figure that most papers report.",
    "Trigger F1": "How well the events’ words were found, each with its right subtype.",
    "MUCp": "F1 over direct parent-to-child links between matched hoppers.",
    "BLANCp": "The mean F1 of links and non-links, over ordered pairs of hoppers.",
    "NSTMp": "The share of the larger tree that matches the other, from the top down.",
    "Sibling": "F1 over pairs of hoppers that have a common parent.",
    "precision": "The share of the system's answers that are right.",
    "recall": "The share of gold's answers that the system found.",
    "F1": "The harmonic mean of precision and recall.",
}
GLOSSARY["CoNLL"] = GLOSSARY["CoNLL F1"]
GLOSSARY |= dict.fromkeys(("Subevent MUCp", "Member MUCp"), GLOSSARY["MUCp"])


def define(*terms: str) -> str:
    """For a widget's `help`."""
    if len(terms) == 1:
        return GLOSSARY[terms[0]]
    return "\n\n".join(f"**{term}**: {GLOSSARY[term]}" for term in terms)
