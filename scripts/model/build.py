"""The steps of the build. Each keeps its result in a folder, and is not run again."""

import pickle
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer

from spacy_emotive.classifiers.context import ContextClassifier
from spacy_emotive.classifiers.fast import FastClassifier
from spacy_emotive.text.stream import FIRST_ROW

from . import sources
from .export import exported
from .fast_student import teach_fast_model
from .fitting import Plan, averaged, finished, fit
from .lessons import Lesson, LessonReader
from .materials import Materials
from .pruning import Pruner
from .transformer import Transformer
from .vocabulary import PieceVocabulary, build_vocabulary

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
WARM_UP_PLAN = Plan(1.5e-4, last_share=0.3)
FIRST_PLAN = Plan(1.8e-4, last_share=0.3, batch=64)
SECOND_PLAN = Plan(1e-4, batch=64)
STUDENT_PLAN = Plan(3e-4, batch=64, pruner=Pruner(heads=22, units=1664, until=0.15))
STUDENT_PASSES = 2
REVISION_PLAN = Plan(1.5e-4, batch=64)
POST_STRIDE = 4
MIN_POSTS_OF_FAST_WORD = 8
PRIOR_SCALE = 5


class Build(Materials):
    @cached_property
    def vocabulary(self) -> PieceVocabulary:
        tokenizer = AutoTokenizer.from_pretrained(ENCODER).backend_tokenizer
        return build_vocabulary(
            self.word_counts, tokenizer, sources.read_word_list("given_names.txt")
        )

    @cached_property
    def blank(self) -> ContextClassifier:
        labels, (words, table, _) = self.rules.labels, self.vocabulary
        return ContextClassifier(labels, labels, words, table, b"", np.zeros(0), np.zeros(0))

    def reader(self, classifier: ContextClassifier) -> LessonReader:
        return LessonReader(replace(self.rules, classifier=classifier))

    def warmed_up(self) -> Transformer:
        """The encoder, after one pass over the labels that do not follow the guide."""
        if network := finished(path := self.folder / "warm-up.pt"):
            return network
        labelled = self.early_tweets + sources.read_early_written() + self.comments
        torch.manual_seed(0)
        encoder = AutoModel.from_pretrained(ENCODER)
        network = Transformer(encoder, self.vocabulary.meanings, len(self.rules.labels))
        lessons = self.reader(self.blank).from_labels(labelled)
        return fit(network, [lessons], WARM_UP_PLAN, path)

    def taught(self) -> Transformer:
        """The teacher: the whole encoder, after two passes over the labels."""
        if network := finished(path := self.folder / "teacher.pt"):
            return network
        lessons = self.reader(self.blank).from_labels(self.labelled)
        first = fit(self.warmed_up(), [lessons], FIRST_PLAN, self.folder / "first-pass.pt")
        # Each pass forgets some of the one before it, and their mean is better than either.
        return fit(averaged([self.warmed_up(), first]), [lessons], SECOND_PLAN, path)

    @cached_property
    def teacher_reader(self) -> LessonReader:
        return self.reader(exported(self.taught(), self.blank))

    @cached_property
    def softened(self) -> dict[str, Lesson]:
        """The labels, moved towards the teacher's answers."""
        return self._lessons("softened.pickle", lambda: self.teacher_reader.blended(self.labelled))

    @cached_property
    def answers(self) -> dict[str, Lesson]:
        """The teacher's, for texts that have no label."""
        return self._lessons("answers.pickle", lambda: self.teacher_reader.answers(self.unlabelled))

    def pruned(self) -> Transformer:
        """The teacher, pruned while it learns from its own answers and from the labels."""
        if network := finished(path := self.folder / "pruned.pt"):
            return network
        labelled, others = list(self.softened.values()), list(self.answers.values())
        epochs = [labelled + others[part::STUDENT_PASSES] for part in range(STUDENT_PASSES)]
        return fit(self.taught(), epochs, STUDENT_PLAN, path)

    def revised(self) -> Transformer:
        """After a pass over the labels that the teacher's answers water down the most.

        It misses the hardest written sentences, and follows the guide where GoEmotions and the
        early labels do not. A part of the other posts keeps the pass from undoing the rest.
        """
        if network := finished(path := self.folder / "revised.pt"):
            return network
        given = self.reader(self.blank).by_text(self.written + self.comments + self.early_tweets)
        others = [x._replace(features=None) for t, x in self.softened.items() if t not in given]
        return fit(self.pruned(), [[*given.values(), *others[::POST_STRIDE]]], REVISION_PLAN, path)

    @cached_property
    def student(self) -> ContextClassifier:
        content = self._kept("student.npz", lambda: exported(self.revised(), self.blank).to_bytes())
        return ContextClassifier.from_bytes(content)

    @cached_property
    def fast_student(self) -> FastClassifier:
        def teach() -> bytes:
            more = self.teacher_reader.blended(self.early_tweets)
            # GoEmotions counts twice, or our own labels would drown it.
            more |= {
                x.text: self.softened[x.text] for x in self.comments if x.text in self.softened
            }
            lessons = [*self.softened.items(), *self.answers.items(), *more.items()]
            texts, chances = [text for text, _ in lessons], [x.chances for _, x in lessons]
            return teach_fast_model(self.rules, self._priors(), texts, np.array(chances)).to_bytes()

        return FastClassifier.from_bytes(self._kept("fast.npz", teach))

    def _lessons(self, name: str, make: Callable[[], dict[str, Lesson]]) -> dict[str, Lesson]:
        return pickle.loads(self._kept(name, lambda: pickle.dumps(make())))

    def _priors(self) -> dict[str, np.ndarray]:
        """The teacher's vector for each word that the fast model may see."""
        vectors = self.taught().pieces.weight.detach().numpy()
        table = self.blank.piece_table
        pieces = np.split(table.ids, table.edges[1:-1])[FIRST_ROW:]
        return {
            word: vectors[ids].mean(axis=0) * PRIOR_SCALE
            for word, ids in zip(self.blank.words, pieces, strict=True)
            if len(ids) and self.word_counts.get(word, 0) >= MIN_POSTS_OF_FAST_WORD
        }
