"""The headings and flags that the reader knows. Boxes and sums are in `io/box_aliases.py`.

Each entry is a part of a regular expression. Its words are written as `boxes.plain` leaves them:
lower case, without accents, spaces or punctuation. To teach the reader a word, add it here.
"""

# Whose card it is, and what stands under a heading.

PLAYER = (
    "player|user|person|participant|contestant|competitor|member|who|agent|bot|"
    "spieler|spielerin|spelare|spiller|speler|joueur|jugador|pelaaja"
)
NAME = "(?:first|last|full|display|nick|sur|vor|nach)?name|namn|navn|naam|nom|nombre|nimi"
GAME = "game|match|spiel|spel|spill?|partie|partida|juego|peli"
CARD = "session|episode|card|scorecard|sheet"
ROUND = "round|runde|runda|ronde|ronda|omgang|manche|kierros"
TURN = "turn|tour|zug|beurt|hole|frame"
POINTS = "point|pt|score|scored|value|result|punkte|pkt|poang|poeng|punten|punto|pisteet"
ID = "id|uuid|uid|key"
NUMBER = f"{ID}|no|nr|num|number|nummer|seq|sequence|index|idx|n"
DATE = "date|day|datum|dato|fecha|time|timestamp|datetime|when"
MONTH = (
    "jan(?:uary?|uari|vier)?|feb(?:ruary?|ruari)?|mar(?:ch|s)?|apr(?:il)?|ma[yij]|jun[ei]?|jul[yi]?|"
    "aug(?:ust)?|sept?(?:ember)?|o[ck]t(?:ober)?|nov(?:ember)?|de[cz](?:ember)?"
)
NEW_TAB = "sheet|tabelle|blad|feuille|hoja|ark|taul"
"""What spreadsheets call a tab that nobody has named."""

# What cannot change a score.

ASIDE = (
    "turn|roll|reroll|dice|die|finaldice|hand|keep|kept|hold|held|order|wurfel|"
    "note|comment|remark|memo|notiz|notizen|bemerkung|bemerkungen|kommentar|opmerking|remarque|"
    "howtoscore|howto|how|description|rule|hint|section|"
    "rank|ranking|place|placing|position|pos|platz|winner|leader|gewinner|sieger|win|won|"
    "location|venue|ort|table|tisch|seat|age|year|month|week|weekday|season|duration|minute|"
    "second|version|seed|stake|pot|prize|hole|frame|opponent|against|vs"
)
REMARK = (
    f"{PLAYER}|{NAME}|{GAME}|{ROUND}|date|datum|time|day|turn|no|nr|id|index|row|card|"
    "scorecard|rule|note|comment|place|table|sheet|page|exported|printed|generated|created|box|"
    "category"
)
"""The first word of a line that is no entry."""
WRAPPER = (
    f"{PLAYER}|{GAME}|{ROUND}|{POINTS}|upper|lower|top|bottom|section|card|scorecard|sheet|"
    "scoresheet|box|boxe|category|categorie|cat|field|total|bonus|bonuse|data|turn|move|entrie|"
    "row|item|record|history|filled|state|final"
)
"""A key or a heading that only groups entries."""
STATISTIC = (
    "average|avg|mean|median|stdev|stddev|std|minimum|maximum|durchschnitt|schnitt|mittelwert|"
    "medel|snitt|gemiddelde|moyenne|promedio|diff|difference|differenz|differens|verschil|ecart|"
    "delta|gap|margin|spread|lead|vorsprung|abstand|target|goal|soll|ziel|potential|preview|rank"
)
SUM = "total|sum|count|summe|gesamt|summa|totaal|running|cumulative|cum"
ALSO_A_NAME = "count|delta|gap|goal|lead|running"
"""Statistics and sums that a person or a team may be called, so that the numbers decide."""
HIGHEST = "max|best|high|highest|record|possible"
LOWEST = "min|worst|low|lowest"
"""The numbers decide for these two as well."""

# What can.

BONUS = "bonus|extra|joker|ya[ht]+z|kniffel"
ADJUSTMENT = "bonus|penalt|straf|handicap|hca?p|vorgabe|adjust|deduct|abzug|correction"
"""These two count anywhere in a heading."""

# Flags.

TICKS = "\u2713\u2714\u2611\u2705\u221a"
CROSSES = "x\u00d7\u2717\u2718\u274c\u2612"
YES = f"yes|y|true|t|ja|j|oui|si|wahr|vrai|sant|[{TICKS}]"
NO = "no|n|false|f|nein|nej|nee|non|none|falsch|faux|\u2610"
OPEN = "open|available|free|empty|unused|unfilled|unscored|notused|remaining|offen|frei"
USED = (
    "used|filled|scored|taken|played|done|locked|set|completed?|marked|closed|"
    "belegt|benutzt|eingetragen"
)
STRUCK = (
    "struck|strike|stricken|crossed|cross|scratch|scratched|zeroed|sacrificed|"
    "forfeited|gestrichen|durchgestrichen|struken|stroket|doorgestreept|barree?|rayee?|tachado"
)
