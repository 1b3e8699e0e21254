"""Every lesson, in teaching order. Its link, its task and its answer all read the same settings."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from ..allstars.settings import AllStarSettings

EXPLORER, MODELS, LESSONS_PAGE = "app.py", "pages/models.py", "pages/lessons.py"
NO_FILTERS = {"games_filter": "0", "starts_filter": "0", "minutes_filter": "0"}


@dataclass(frozen=True)
class Lesson:
    title: str
    introduction: str
    question: str
    # The blanks are filled from `start` and `then`.
    task_pattern: str
    page: str
    # The settings that the experiment opens with, and those that the task changes.
    start: Mapping[str, str]
    then: Mapping[str, str] = field(default_factory=dict)
    # Elsewhere the ideas to try would lead away from the task, so they are hidden.
    uses_the_ideas: bool = False

    @property
    def task(self) -> str:
        return self.task_pattern.format(start=self.start, then=self.then)

    @property
    def query(self) -> dict[str, str]:
        prefix = "models." if self.page == MODELS else ""
        return {prefix + name: text for name, text in self.start.items()}


SCORES = {
    "accuracy": Lesson(
        "Accuracy",
        "A model gives each player a probability of being an All-Star. It picks him if that "
        "probability reaches the threshold. Accuracy is the share of all players that it gets "
        "right, whether it picks them or leaves them out.",
        "Can a useless model be more than 90% accurate?",
        "The threshold is {start[threshold]}, so nobody is picked. Read the accuracy, under the "
        "four counts. Then move the threshold to {then[threshold]}, and read it again.",
        EXPLORER,
        NO_FILTERS | {"threshold": "1"},
        {"threshold": "0.5"},
    ),
    "precision-and-recall": Lesson(
        "Precision and recall",
        "A model can make two mistakes. It can pick a player who was not an All-Star, which lowers "
        "its precision. Or it can miss a real All-Star, which lowers its recall.",
        "Can you find every All-Star without a wrong pick?",
        "Move the threshold from {start[threshold]} down to {then[threshold]}. Note the precision "
        "and the recall at both ends.",
        EXPLORER,
        {"threshold": "0.8"},
        {"threshold": "0.1"},
    ),
    "costs": Lesson(
        "Costs",
        "The two mistakes are not always equally bad. To miss an illness is worse than to order "
        "one test too many. If you give each mistake a cost, you can choose the cheapest "
        "threshold.",
        "When a miss costs more than a wrong pick, which way should the threshold move?",
        "A miss costs {start[miss_cost]}, and a wrong pick costs {start[wrong_pick_cost]}. Move "
        "the threshold away from {start[threshold]}, and look for the lowest total cost.",
        EXPLORER,
        {"tab": "costs", "miss_cost": "5", "wrong_pick_cost": "1", "threshold": "0.5"},
    ),
    "filters": Lesson(
        "Filters",
        "A filter removes players before the model sees them, for example those who played few "
        "games. No model can pick a player who was removed.",
        "What does a filter hide?",
        "The filters ask for {start[min_games]} games and {start[min_starts]} starts. The "
        "threshold is {start[threshold]}, so everyone left is picked. Read the recall, and look "
        "for the All-Stars who are still missed.",
        EXPLORER,
        {"min_games": "70", "min_starts": "60", "threshold": "0"},
    ),
    "imbalance": Lesson(
        "Class imbalance",
        "Few players are All-Stars. This is called class imbalance. Class weights make each "
        "All-Star count for more in training, so that the two classes matter equally.",
        "Do class weights give a better model?",
        "Note the precision and the recall at threshold {start[threshold]}. Lower down in the "
        "sidebar, set Class imbalance to “Class {then[imbalance]}”. Compare the scores, and read "
        "the verdict.",
        EXPLORER,
        {"threshold": "0.5"},
        {"imbalance": "weights"},
    ),
}
MODELS_AND_STACKING = {
    "forests": Lesson(
        "Trees and forests",
        "A decision tree asks yes-or-no questions, so its map is made of blocks. A random forest "
        "trains many trees, each on a different random sample, and averages their answers.",
        "Why is a forest better than one tree?",
        "The green map shows {start[step]} tree. Note its held-out score. Then press Play, and "
        "watch that map and that score until it has {then[step]} trees.",
        MODELS,
        {"step": "1", "leaf_size": "5", "section": "random-forest"},
        {"step": "40"},
    ),
    "boosting": Lesson(
        "Boosting",
        "AdaBoost adds one very small tree in each round. After a round, the players that it got "
        "wrong are given more weight, so that the next tree works harder on them.",
        "Which players does AdaBoost work hardest on?",
        "Press Play, and watch the AdaBoost map from round {start[step]} to round {then[step]}. A "
        "dot grows with its weight. Point at the largest dots to see who they are.",
        MODELS,
        {"step": "1", "section": "adaboost"},
        {"step": "40"},
    ),
    "mlp": Lesson(
        "The MLP",
        "An MLP is a neural network. Each of its hidden neurons draws one straight line, and the "
        "output adds them up. Here the features are offensive rebounds and assists. An All-Star "
        "usually has many of one, but not of both.",
        "What can many neurons do that one neuron cannot?",
        "The MLP has {start[neurons]} hidden neuron. Look at the line on its map. Under the "
        "maps, set its hidden neurons to {then[neurons]}. Compare the line, and the held-out "
        "score.",
        MODELS,
        {
            "x": "offensive_rebounds",
            "y": "assists",
            "neurons": "1",
            "threshold": "0.2",
            "section": "mlp",
        },
        {"neurons": "16"},
    ),
    "overfitting": Lesson(
        "Overfitting",
        "A tree's questions sort the players into groups, called leaves. The setting “smallest "
        "leaf” is the fewest players that a group may hold. If it is 1, a tree can keep asking "
        "until it has remembered every training player.",
        "Is a model better when it fits its training data perfectly?",
        "The forest's smallest leaf is {start[leaf_size]}. Note its two scores. Then set the "
        "smallest leaf to {then[leaf_size]}, and compare both scores and the map.",
        MODELS,
        {"leaf_size": "20"},
        {"leaf_size": "1"},
    ),
    "held-out-data": Lesson(
        "Held-out data",
        "We hide some seasons from the models, and test them on those. These are the held-out "
        "seasons. A score on the training data is like an exam whose questions you have seen.",
        "Which score tells you how good a model is?",
        "The models train on only {start[rows]} players. Note AdaBoost's two scores. Then set "
        "“Training cases, at most” to {then[rows]}. Compare both scores again.",
        MODELS,
        {"rows": "100"},
        {"rows": "1800"},
    ),
    "stacking": Lesson(
        "Stacking",
        "The hybrid is a small neural network that learns to combine the three models' "
        "probabilities. This is called stacking. One season is a small test, so we compare the "
        "models on all the others, and every difference comes with a 95% interval.",
        "Are three models better than one?",
        "Compare the hybrid's average precision with the forest's, AdaBoost's and the MLP's. In "
        "the chart, see which of their intervals include 0.",
        EXPLORER,
        {"tab": "all-models"},
    ),
    "network": Lesson(
        "Inside the hybrid",
        "The hybrid has three inputs, one from each base model. In training it learns how much to "
        "trust each. A thicker line in its picture is a larger weight.",
        "When the three models disagree, which one does the hybrid believe?",
        "Follow a few players through the network. For each, see which input is closest to the "
        "hybrid's answer.",
        EXPLORER,
        {"tab": "inside-the-hybrid", "threshold": "0.5"},
    ),
    "leaks": Lesson(
        "Leaks",
        "A leak is information that reaches a model although nobody would have it at the time of a "
        "real prediction. For example, the season's awards are decided months after the All-Stars.",
        "How much can a leak raise a score, and why is that score worthless?",
        "Train the forest honestly, and then with each of the two leaks. Note its average "
        "precision each time.",
        LESSONS_PAGE,
        {},
    ),
}
TRUST = {
    "luck": Lesson(
        "Real or luck",
        "Training uses random numbers, which start from a number called the seed. Another seed "
        "gives a slightly different model, although no setting has changed. So the verdict does "
        "not use the one season on screen. It uses the average precision over all the others.",
        "If a score goes up, has the model become better?",
        "Press “Train again” three times. Each time, note how many All-Stars are found, and read "
        "the verdict. Then click the first idea beside “Try”, and read the verdict again.",
        EXPLORER,
        {"threshold": "0.5"},
        uses_the_ideas=True,
    ),
    "roc": Lesson(
        "ROC and rare classes",
        "The ROC curve shows the recall against the false positive rate, which is the share of "
        "the other players who are wrongly picked. The area under it is the ROC AUC. Guessing "
        "gives 0.5, and a perfect model gives 1.",
        "Does a high ROC AUC mean that most picks are right?",
        "Move the threshold from {start[threshold]} to {then[threshold]}. Follow its point on the "
        "ROC curve and on the precision-recall curve. Which curve makes the model look better?",
        EXPLORER,
        {"tab": "curves", "threshold": "0.1"},
        {"threshold": "0.5"},
    ),
    "calibration": Lesson(
        "Calibration",
        "A probability is a promise about many cases. The calibration chart groups the players by "
        "their probability, and shows which share of each group really were All-Stars.",
        "When the model says 70%, is it right seven times in ten?",
        "Find the calibration chart, under the two curves. Then, low in the sidebar, set Class "
        "imbalance to “Class {then[imbalance]}”, and see where its line goes.",
        EXPLORER,
        {"tab": "curves"},
        {"imbalance": "weights"},
    ),
    "more-data": Lesson(
        "More data",
        "A learning curve trains a model on more and more data. It shows the score on that "
        "training data, and the score on held-out data.",
        "Would twice as many seasons make the model much better?",
        "Follow the hybrid's two lines from left to right. Note the gap between them at each end, "
        "and how much the last doubling gained.",
        EXPLORER,
        {"tab": "more-data"},
    ),
    "fairness": Lesson(
        "Fairness",
        "A model can score well overall and still fail one group. Here the groups are the players "
        "on losing teams, and all the others. Elsewhere they could be women and men.",
        "Does the model work equally well for everyone?",
        "Note each group's precision and recall. Under “Team record”, switch on “Team's winning "
        "share”, and note them again. Then press “Give them equal recall”, and read what it costs.",
        EXPLORER,
        {"tab": "groups", "split": "losing_team", "threshold": "0.5"},
        {"features": ",".join([*AllStarSettings().features, "team_win_pct"])},
    ),
}
CLASSES = {
    "Class 1: scores and thresholds": SCORES,
    "Class 2: the three models, overfitting and stacking": MODELS_AND_STACKING,
    "Class 3: can the model be trusted?": TRUST,
}
LESSONS = SCORES | MODELS_AND_STACKING | TRUST


def numbered(name: str) -> str:
    return f"{list(LESSONS).index(name) + 1}. {LESSONS[name].title}"
