"""The steps of the build. Each keeps its result in a folder, and is not run again."""

import pickle
from dataclasses import replace
from functools import cached_property

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer

from spacy_emotive.classifiers.context import ContextClassifier
from spacy_emotive.classifiers.fast import FastClassifier
from spacy_emotive.errors import EmotiveError
from spacy_emotive.text.stream import FIRST_ROW

from . import sources
from .export import exported
from .fast_student import teach_fast_model
from .fitting import Plan, averaged, finished, fit
from .lessons import Lesson, LessonReader, without_features
from .materials import Materials
from .pruning import Pruner
from .transformer import Transformer
from .vocabulary import PieceVocabulary, build_vocabulary

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
MIN_LABELLED_POSTS = 1000
WARM_UP_PLAN = Plan(1.5e-4, last_share=0.3)
TEACHER_PLANS = (Plan(1.5e-4, last_share=0.3), Plan(1.2e-4, last_share=0.4), Plan(6e-5))
# These two rounds add the kinds of sentence, and the posts, that the teacher found hardest.
STUDENT_ROUND, LAST_ROUND = 4, 5
# Each pass takes another part of GoEmotions, so that its style is not forgotten.
COMMENT_STRIDE = 5

STUDENT_PLAN = Plan(3e-4, batch=64, pruner=Pruner(heads=22, units=1664, until=0.15))
STUDENT_PASSES = 2
REVISION_PLAN = Plan(1e-4, batch=64)
LAST_PLAN = Plan(2.5e-4, batch=64)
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
        tweets = sources.read_labels("early_labels.tsv", self.texts, sources.EARLY)
        if len(tweets) < MIN_LABELLED_POSTS:
            raise EmotiveError(
                f"Only {len(tweets):,} of these posts have model labels, and "
                f"{MIN_LABELLED_POSTS:,} are needed. docs/model-card.md names their collections."
            )
        labelled = tweets + sources.read_early_written() + self.comments
        torch.manual_seed(0)
        encoder = AutoModel.from_pretrained(ENCODER)
        network = Transformer(encoder, self.vocabulary.meanings, len(self.rules.labels))
        lessons = self.reader(self.blank).from_labels(labelled)
        return fit(network, [lessons], WARM_UP_PLAN, path)

    def taught(self, last_round: int) -> Transformer:
        """After each round of labels, the teacher makes one pass over all so far."""
        path = self.folder / f"teacher-{last_round}.pt"
        if network := finished(path):
            return network
        earlier = [self.warmed_up(), *map(self.taught, range(1, last_round))]
        if last_round < len(TEACHER_PLANS):
            network, comments = earlier[-1], self.comments[last_round::COMMENT_STRIDE]
        else:
            # Each pass forgets some of those before it, and their mean is better than any of them.
            network, comments = averaged(earlier), self.comments
        lessons = self.reader(self.blank).from_labels(self.labelled(last_round) + comments)
        return fit(network, [lessons], TEACHER_PLANS[last_round - 1], path)

    @cached_property
    def teacher_reader(self) -> LessonReader:
        return self.reader(exported(self.taught(len(TEACHER_PLANS)), self.blank))

    @cached_property
    def softened(self) -> dict[str, Lesson]:
        return self.teacher_reader.blended(self.labelled(STUDENT_ROUND) + self.comments)

    def pruned(self) -> Transformer:
        """The teacher, pruned while it learns from its own answers and from the labels."""
        if network := finished(path := self.folder / "pruned.pt"):
            return network
        labelled = list(self.softened.values())
        others = list(self.teacher_reader.answers(self.unlabelled(STUDENT_ROUND)).values())
        epochs = [labelled + others[part::STUDENT_PASSES] for part in range(STUDENT_PASSES)]
        return fit(self.taught(len(TEACHER_PLANS)), epochs, STUDENT_PLAN, path)

    def revised(self) -> Transformer:
        """After a pass over the written sentences, of which the teacher misses the hardest."""
        if not (network := finished(path := self.folder / "revised.pt")):
            written = self.reader(self.blank).by_text(self.written(STUDENT_ROUND))
            posts = [
                x for text, x in without_features(self.softened).items() if text not in written
            ]
            network = fit(self.pruned(), [[*written.values(), *posts[::2]]], REVISION_PLAN, path)
        # That pass helps with hard sentences and harms real posts. The mean keeps most of both.
        return averaged([self.pruned(), network])

    @cached_property
    def all_labels(self) -> dict[str, Lesson]:
        """The posts' labels are softened by the revised network's answers."""

        def answer() -> bytes:
            reader = self.reader(exported(self.revised(), self.blank))
            lessons = reader.blended(self.labelled(LAST_ROUND) + self.comments)
            # The written sentences are not, since it misses the hardest.
            return pickle.dumps(
                without_features(lessons) | reader.by_text(self.written(LAST_ROUND))
            )

        return pickle.loads(self._kept("labels.pickle", answer))

    @cached_property
    def answers(self) -> dict[str, Lesson]:
        """The revised network's, for the texts that have no label."""

        def answer() -> bytes:
            texts = [text for text in self.unlabelled(STUDENT_ROUND) if text not in self.all_labels]
            reader = self.reader(exported(self.revised(), self.blank))
            return pickle.dumps(without_features(reader.answers(texts)))

        return pickle.loads(self._kept("answers.pickle", answer))

    @cached_property
    def student(self) -> ContextClassifier:
        def teach() -> bytes:
            lessons = list(self.all_labels.values())
            network = fit(self.revised(), [lessons], LAST_PLAN, self.folder / "last.pt")
            return exported(network, self.blank).to_bytes()

        return ContextClassifier.from_bytes(self._kept("student.npz", teach))

    @cached_property
    def fast_student(self) -> FastClassifier:
        def teach() -> bytes:
            lessons = self.answers | self.all_labels
            chances = np.array([lesson.chances for lesson in lessons.values()])
            return teach_fast_model(self.rules, self._priors(), list(lessons), chances).to_bytes()

        return FastClassifier.from_bytes(self._kept("fast.npz", teach))

    def _priors(self) -> dict[str, np.ndarray]:
        """The revised network's vector for each word that the fast model may see."""
        vectors = self.revised().pieces.weight.detach().numpy()
        table = self.blank.piece_table
        pieces = np.split(table.ids, table.edges[1:-1])[FIRST_ROW:]
        return {
            word: vectors[ids].mean(axis=0) * PRIOR_SCALE
            for word, ids in zip(self.blank.words, pieces, strict=True)
            if len(ids) and self.word_counts.get(word, 0) >= MIN_POSTS_OF_FAST_WORD
        }
