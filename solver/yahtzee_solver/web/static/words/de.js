/**
 * All that the page says, in German, with "du" and the boxes of Kniffel.
 * The translation is model-written, and no native speaker has checked it. `en.js` explains the form.
 */

/** @import { Sentence } from "../page/language.js" */

/** @type {Record<string, string>} */
export const NAMES = {
  // Boxes
  Ones: "Einser",
  Twos: "Zweier",
  Threes: "Dreier",
  Fours: "Vierer",
  Fives: "Fünfer",
  Sixes: "Sechser",
  "One Pair": "Ein Paar",
  "Two Pairs": "Zwei Paare",
  "Three of a Kind": "Dreierpasch",
  "Four of a Kind": "Viererpasch",
  "Full House": "Full House",
  "Small Straight": "Kleine Straße",
  "Large Straight": "Große Straße",
  Chance: "Chance",
  "Little Straight": "Kleine Straße",
  "Big Straight": "Große Straße",
  Choice: "Chance",
  Aces: "Einser",
  Deuces: "Zweier",
  Treys: "Dreier",
  "Two Pair Same Color": "Zwei Paare, eine Farbe",
  Straight: "Straße",
  Flush: "Eine Farbe",
  "Full House Same Color": "Full House, eine Farbe",
  Yarborough: "Chance",
  Escalera: "Straße",
  Full: "Full House",
  Póker: "Viererpasch",
  "Generala Doble": "Doppel-Generala",
  Einser: "Einser",
  Zweier: "Zweier",
  Dreier: "Dreier",
  Vierer: "Vierer",
  Fünfer: "Fünfer",
  Sechser: "Sechser",
  Dreierpasch: "Dreierpasch",
  Viererpasch: "Viererpasch",
  "Kleine Straße": "Kleine Straße",
  "Große Straße": "Große Straße",

  // Counters, bonuses and units. "Upper" fills a gap in a sentence.
  Upper: "oben",
  "Upper sum": "Summe oben",
  "Used dice": "Gewertete Würfel",
  Zeros: "Nullen",
  Superkick: "Superkick",
  pins: "Pins",
  strokes: "Schläge",
  dice: "Würfel",
  pips: "Augen",
  hits: "Treffer",
  "turns survived": "überstandene Runden",

  // Games, each with its summary and any note. Some titles are also those of a box.
  Yahtzee: "Yahtzee",
  "The standard game: 13 boxes, 35 at 63, 100 for a bonus Yahtzee":
    "Das Standardspiel: 13 Felder, 35 Bonus ab 63, 100 für jeden weiteren Yahtzee",
  Yatzy: "Yatzy",
  "The Scandinavian game: 15 boxes with pairs, 50 at 63, no Joker":
    "Das skandinavische Spiel: 15 Felder mit Paaren, 50 Bonus ab 63, kein Joker",
  "Forced Yatzy": "Yatzy der Reihe nach",
  "Yatzy strictly in card order, with the 50 at 42":
    "Yatzy streng von oben nach unten, mit 50 Bonus ab 42",
  Kniffel: "Kniffel",
  "Schmidt's Reise-Kniffel: an extra Kniffel earns 50 in its own box, or is a Joker":
    "Reise-Kniffel von Schmidt: Ein weiterer Kniffel bringt 50 im Feld seiner Zahl oder ist ein Joker",
  "Championship Kniffel": "Turnier-Kniffel",
  "An extra Kniffel earns 50 over a made one, and must go where it scores; no Joker values":
    "Nach einem gewerteten Kniffel bringt jeder weitere 50 und muss dorthin, wo er punktet; keine Joker-Werte",
  Generala: "Generala",
  "The Latin American game: 11 boxes, 5 more on the first roll, and a Double Generala":
    "Das Spiel aus Lateinamerika: 11 Felder, 5 mehr beim ersten Wurf und eine Doppel-Generala",
  "Two table rules are left out: a Generala on the first roll scores 50 and does not win outright, and 3-4-5-6-1 is no straight.":
    "Zwei Hausregeln fehlen: Eine Generala im ersten Wurf zählt 50 und gewinnt nicht sofort, und 3-4-5-6-1 ist keine Straße.",
  Yacht: "Yacht",
  "Yahtzee's forerunner: 12 boxes, with no bonus and no Joker":
    "Der Vorläufer von Yahtzee: 12 Felder, ohne Bonus und ohne Joker",
  "Yacht Dice": "Yacht Dice",
  "12 boxes, 35 at 63, no Three of a Kind and no Joker":
    "12 Felder, 35 Bonus ab 63, kein Dreierpasch und kein Joker",
  Kismet: "Kismet",
  "Numbers in three colours: 15 boxes, and a bonus of 35, 55 or 75":
    "Zahlen in drei Farben: 15 Felder und ein Bonus von 35, 55 oder 75",
  "The zeros that a second Kismet forces on the other players are left out.":
    "Die Nullen, die ein zweiter Kismet den anderen aufzwingt, fehlen hier.",
  "Alley Catz Bowling": "Alley-Catz-Bowling",
  "Boxes pay pins, and a first-roll Yahtzee pays more":
    "Felder bringen Pins, und ein Yahtzee im ersten Wurf bringt mehr",
  "Six-Pin Bowling": "Bowling mit sechs Pins",
  "Boxes knock down up to six pins": "Felder werfen bis zu sechs Pins um",
  "Exponential Yahtzee": "Exponential-Yahtzee",
  "Each turn's points, bonuses included, times the turn number":
    "Die Punkte jeder Runde samt Bonus, mal die Nummer der Runde",
  Golf: "Golf",
  "Strokes against par: a box made on an early roll is a birdie or an eagle":
    "Schläge gegen Par: Ein früh geschafftes Feld ist ein Birdie oder ein Eagle",
  Leapfrog: "Bockspringen",
  "Every other box down the card, then the skipped ones":
    "Jedes zweite Feld von oben nach unten, dann die übersprungenen",
  LeftOvers: "Reste",
  "The pips of the dice that a box does not use count against you":
    "Die Augen der Würfel, die ein Feld nicht braucht, zählen gegen dich",
  "LeftOvers by Count": "Reste nach Anzahl",
  "The number of dice that a box does not use counts against you":
    "Die Zahl der Würfel, die ein Feld nicht braucht, zählt gegen dich",
  "Odds and Evens": "Gerade und ungerade",
  "Odd and even boxes in turn; the Yahtzee box takes a zero only last":
    "Ungerade und gerade Felder im Wechsel; Yahtzee wird erst zuletzt gestrichen",
  "One Roll": "Ein Wurf",
  "One roll a turn, and no rerolls": "Ein Wurf pro Runde, kein Nachwürfeln",
  Sequence: "Der Reihe nach",
  "Boxes in card order; five alike may jump to the Yahtzee box":
    "Felder von oben nach unten; fünf Gleiche dürfen ins Yahtzee-Feld springen",
  "Reverse Sequence": "Rückwärts",
  "Boxes from Chance up to Ones, and the Yahtzee box last":
    "Felder von der Chance hinauf zu den Einsern, Yahtzee zuletzt",
  "Sequence, Odds and Evens": "Der Reihe nach, gerade und ungerade",
  "Every other box down the card, then the skipped ones back up":
    "Jedes zweite Feld abwärts, dann die übersprungenen wieder hinauf",
  "Russian Roulette": "Russisches Roulette",
  "The first zero ends the game; each turn survived counts 1":
    "Die erste Null beendet das Spiel; jede überstandene Runde zählt 1",
  "Russian Roulette Sequence": "Russisches Roulette der Reihe nach",
  "Boxes in card order, and the first zero ends the game":
    "Felder von oben nach unten, und die erste Null beendet das Spiel",
  Wrestling: "Wrestling",
  "Boxes land hits, and 18 upper dice earn the bonus":
    "Felder landen Treffer, und 18 Würfel oben bringen den Bonus",
};

/** @type {Record<string, Sentence>} */
export const WORDS = {
  // The frame
  site: "Yahtzee-Ratgeber",
  loading: "Das Spiel lädt …",
  tooOld:
    "Dieser Browser ist zu alt für die Seite. Sie braucht mindestens Safari 16.4 (iOS 16.4), Chrome 108 oder Firefox 114. Aktualisiere ihn oder nimm ein anderes Gerät.",
  language: "Sprache",
  "language.notFetched":
    "{language} ist noch nicht auf diesem Gerät. Geh online, lade die Seite neu und wähle noch einmal.",
  ok: "OK",
  close: "Schließen",
  reload: "Neu laden",
  "tab.all": "Bereiche der Seite",
  "tab.play": "Spielen",
  "tab.advise": "Tipp",
  "tab.practise": "Üben",
  "notice.newVersion": "Eine neue Version ist da. Deine Spiele bleiben.",
  "notice.storageFull":
    "Der Speicher dieses Browsers ist voll oder gesperrt. Du kannst weiterspielen, aber speichere das Spiel als Datei, bevor du die Seite schließt.",
  "trouble.title": "Das ließ sich nicht öffnen",
  "trouble.unharmed": "Nichts wurde geändert oder gelöscht.",
  "trouble.retry": "Noch einmal",
  "trouble.unexpected": "Etwas ist schiefgegangen: {error}",
  "link.nowhere": "Dieser Link führt zu keinem Teil der Seite.",

  // The site's games
  "library.noSuchGame": "Das Spiel {game} gibt es auf dieser Seite nicht.",
  "library.replaced":
    "Die Seite hat diese Regeln ersetzt, darum wurde kein Spiel begonnen. Prüfe die Auswahl und starte neu.",
  "library.noLevel":
    "Für {game} gibt es keinen Computer dieser Stärke. Wähle für {name} den perfekten.",
  "library.notSent":
    "Die Seite konnte {game} nicht senden (Fehler {status}). Versuch es später noch einmal.",
  "library.offline": "{game} ist noch nicht auf diesem Gerät. Geh einmal online, um es zu laden.",
  "game.spareRolls": { one: "{count} Extrawurf", other: "{count} Extrawürfe" },
  "joker.forced": "Pflicht-Joker",
  "joker.free": "freier Joker",
  "joker.original": "Original-Joker",
  "joker.none": "ohne Joker",
  "joker.own": "mit Joker",
  "joker.forcedRule":
    "Pflicht-Joker: Ein weiterer Fünferpasch muss oben ins Feld seiner Zahl. Ist das belegt, kommt er in ein beliebiges Feld unten und zählt dort auch als Full House oder Straße.",
  "joker.freeRule":
    "Freier Joker: Ein weiterer Fünferpasch darf in jedes Feld. Als Full House oder Straße zählt er erst, wenn oben das Feld seiner Zahl belegt ist.",
  "joker.originalRule":
    "Original-Joker: Ein weiterer Fünferpasch muss in ein Feld unten und zählt dort auch als Full House oder Straße. Ist keins frei, wird oben ein Feld gestrichen.",

  // The first screen
  "home.title": "Der Spielblock, der den besten Zug kennt",
  "home.subtitle":
    "Schreib für alle auf, hol dir so viel Hilfe, wie du magst, und sieh, was Glück war.",
  "apple.title": "iPhone oder iPad? Mach zuerst das",
  "apple.why":
    "Safari löscht die Spiele dieser Seite nach 7 Tagen ohne Besuch. Auf dem Home-Bildschirm bleiben sie.",
  "apple.add": "Tippe vor dem Spielen auf „Teilen“ und dann auf „Zum Home-Bildschirm“.",
  "apple.open":
    "Öffne die Seite von dort einmal online und starte jedes Spiel, das du offline brauchst.",
  "apple.move":
    "Sie hat dort einen eigenen Speicher. Um ein Spiel aus Safari mitzunehmen, speichere es hier als Datei und öffne sie dort.",
  "setup.title": "Neues Spiel",
  "setup.game": "Spiel",
  "setup.players": "Wer spielt mit?",
  "setup.addPlayer": "+ Spieler",
  "setup.addComputer": "+ Computer",
  "setup.nameOf": "Name von Spieler {number}",
  "setup.helpFor": "Hilfe für Spieler {number}",
  "setup.remove": "Spieler {number} entfernen",
  "setup.help": "Hilfe",
  "setup.helpHint":
    "Tipps zeigen den besten Zug. Der Trainer meldet sich nur vor einem teuren Fehler.",
  "setup.dice": "Würfel",
  "setup.aim": "Spielen auf",
  "setup.target": "Zielpunktzahl",
  "setup.start": "Los geht’s",
  "help.advised": "Tipps",
  "help.trained": "Trainer",
  "help.scored": "Nur Punkte",
  "help.easy": "PC, leicht",
  "help.medium": "PC, mittel",
  "help.hard": "PC, stark",
  "help.computer": "PC, perfekt",
  "dice.real": "Echte Würfel",
  "dice.page": "Am Bildschirm",
  "aim.mean": "Schnitt",
  "aim.target": "Ein Ziel",
  "aim.win": "Sieg",
  "name.player": "Spieler {number}",
  "name.loneComputer": "Computer",
  "name.computer": "Computer {number}",
  "name.own": "Spieler",
  "name.rival": "Gegner {number}",

  // Saved games and files
  "saved.title": "Deine Spiele",
  "saved.none": "Jedes Spiel wird hier Zug für Zug gespeichert, ganz ohne Netz.",
  "saved.mayBeCleared":
    "Die Spiele liegen in diesem Browser, und der kann sie löschen. Speichere wichtige als Datei.",
  "saved.inPlay": "läuft",
  "saved.openFile": "Datei öffnen",
  "saved.saveFile": "Als Datei speichern",
  "saved.manage": "Speichern oder löschen: {names}",
  "saved.delete": "Löschen",
  "saved.deleteTitle": "Dieses Spiel löschen?",
  "saved.deleteWarning": "Es lässt sich nur zurückholen, wenn du es als Datei gespeichert hast.",
  "saved.keep": "Spiel behalten",
  "saved.deleteForGood": "Endgültig löschen",
  "saved.unreadable": "Ein unlesbares Spiel",
  "saved.damaged": "Dieses gespeicherte Spiel ist beschädigt. Es bleibt, wie es ist.",
  "saved.newer":
    "Dieses Spiel stammt aus einer neueren Version der Seite. Lade sie neu, wenn du online bist.",
  "saved.notHere": "Dieses Spiel ist nicht auf diesem Gerät gespeichert.",
  "saved.asItIs":
    "Die Datei enthält das Spiel, wie es gespeichert ist, und ist kein Spielprotokoll. {cause}",
  "file.opened": { one: "{count} Spiel geöffnet.", other: "{count} Spiele geöffnet." },
  "file.known": { one: "{count} Spiel war schon da.", other: "{count} Spiele waren schon da." },
  "file.refused": {
    one: "{count} Spiel ließ sich nicht öffnen.",
    other: "{count} Spiele ließen sich nicht öffnen.",
  },
  "file.notOpened": "{file} wurde nicht geöffnet. {cause}",
  "file.unreadable": "Der Browser konnte die Datei nicht lesen.",
  "file.tooLarge": "Die Seite nimmt Spielprotokolle bis 1 MB.",
  "file.tooMany": "Die Datei hat {count} Spiele, und die Seite nimmt {most} auf einmal.",

  // Copying in a position
  "position.title": "Spielstand übertragen",
  "position.hint": "Das machst du nur einmal und spielst dann ganz normal weiter.",
  "position.notYet": "Eins fehlt noch",
  "position.show": "Zeig mir, wo",
  "position.go": "Weiter zu den Würfeln",
  "position.roll": "Bei welchem Wurf bist du?",
  "position.addRival": "Gegner hinzufügen",
  "position.remove": "{name} entfernen",
  "position.clear": "Alles leeren",
  "start.tapFilled": "Was ist belegt?",
  "start.all": "Alle",
  "start.none": "Keine",
  "start.open": "{box}, frei",
  "start.filled": "{box}, belegt",
  "start.total": "Punkte bisher",
  "start.made": "Punkte",
  "start.zero": "Null",
  "start.givePoints": "Lieber die Punkte je Feld angeben",

  // The card
  "card.name": "Spielblock",
  "card.upper": "Oberer Teil",
  "card.lower": "Unterer Teil",
  "card.filled": "Belegt",
  "card.upperSum": "Summe oben",
  "card.sum": "Summe {name}",
  "card.flag": "Feld {box}",
  "card.par": "Plus/Minus",
  "card.even": "±0",
  "card.bonusAt": "Bonus ab {goals}",
  "card.toGo": "noch {count}",
  "card.bonus": "{box}-Bonus",
  "card.spare": "Extrawürfe",
  "card.total": "Gesamt",
  "card.score": "Eintragen: {move}",
  "card.scoreBest": "Eintragen: {move}, bester Zug",
  "card.write": "Punkte für {box} eintragen",
  "card.correct": "{name} hat {points} für {box}. Korrigieren",
  "card.barred": "{box} ist nicht erlaubt. Warum?",
  "points.withBonus": "Mit Bonus",
  "why.otherTurn": "{name} ist dran.",
  "why.rollFirst": "Erst wird gewürfelt.",
  "why.diceFirst": "Tippe erst die übrigen Würfel ein.",
  "why.notYet": "Die Regeln erlauben dieses Feld noch nicht.",

  // The table
  "table.keys":
    "Auf der Tastatur gibst du mit Ziffern die Würfel ein und behältst sie dann. Enter spielt den gezeigten Zug, die Rücktaste nimmt zurück.",
  "table.undo": "Zurücknehmen",
  "table.movedOn": "Dieses Spiel ging in einem anderen Tab weiter. Hier ist der aktuelle Stand.",
  "table.deleted": "Dieses Spiel wurde in einem anderen Tab gelöscht",
  "table.restore": "Zurückholen",
  "deed.die": "die {number}",
  "deed.roll": "den Wurf",
  "deed.hold": "die Auswahl",
  "deed.score": "{points} für {box}",
  "deed.turn": "den Zug von {name}",
  "deed.correction": "die Korrektur",
  "deed.seat": "Änderung bei {name}",
  "deed.newSeat": "den neuen Spieler",
  "deed.settings": "die Einstellungen",
  "deed.move": "den letzten Zug",
  "dock.name": "Würfel und Züge",
  "dock.dice": "Würfel",
  "dock.keys": "Was du gewürfelt hast",
  "dock.key": "{number} gewürfelt",
  "dock.editDice": "Würfel korrigieren",
  "dock.roll": "Würfeln",
  "dock.toRoll": "{name} würfelt",
  "dock.toScore": "{name} trägt ein",
  "dock.tapIn": "{name}, tipp deinen Wurf ein",
  "dock.tapInNew": { one: "Tipp den neuen Würfel ein", other: "Tipp die {count} neuen Würfel ein" },
  "dock.thenTapIn": {
    one: "Wirf den übrigen Würfel und tipp ihn ein",
    other: "Wirf {count} Würfel und tipp sie ein",
  },
  "dock.thenSpare": {
    one: "Extrawurf: Wirf einen Würfel und tipp ihn ein",
    other: "Extrawurf: Wirf {count} Würfel und tipp sie ein",
  },
  "dock.another": "Noch mal {box}",
  "dock.skip": "Vorspulen",
  "dock.letPlay": "{name} spielen lassen",
  "dock.computerMove": "{name}: {move}",
  "dock.turn": "Runde {turn} von {turns}",
  "dock.lastMove": "{name}: {move}",
  "another.which": "Welche Zahl zeigen alle Würfel? Der Block zeigt dann, wohin sie dürfen.",
  "die.plain": "Würfel mit {number}",
  "die.best": "Würfel mit {number}, am besten behalten",
  "die.correct": "Würfel mit {number}. Korrigieren",
  "die.keepTag": "BLEIBT",
  "die.bestTag": "★ TIPP",
  "decision.pending": "Berechne die Chancen …",
  "decision.wait": "Einen Moment",
  "decision.any": "Wähle Würfel oder ein Feld",
  "decision.box": "Wähle ein Feld",
  "decision.tapBox": "Tippe auf ein Feld",
  "decision.givesUp": "Deine Wahl kostet {loss}",
  "decision.score": "{points} eintragen",
  "decision.scoreWithPay": "{points} eintragen, zählt {paid}",
  "decision.reroll": "{count} Würfel werfen",
  "decision.spareRoll": "Extrawurf: {count} Würfel",
  "decision.keepAll": "Alle behalten und warten",
  "tutor.title": "Es gibt einen besseren Zug",
  "tutor.losesMean": "{move} kostet im Schnitt {loss}.",
  "tutor.losesChance": "{move} kostet {loss} deiner Chance.",
  "tutor.playOn": "Trotzdem",
  "tutor.showMe": "Zeig’s mir",
  "tutor.thinkAgain": "Noch mal überlegen",
  "result.alone": "Endstand: {total}",
  "result.win": "{names} gewinnt mit {total}!",
  "result.tie": "Gleichstand: {names} mit {total}!",
  "result.over": "Das Spiel ist aus",
  "result.wasItLuck": "War es Glück? Die Analyse verrät es.",
  "result.again": "Noch ein Spiel",
  "result.review": "Analyse",
  "menu.settings": "Regeln, Würfel und Ziel",
  "menu.addPlayer": "Spieler hinzufügen",
  "menu.review": "Analyse bis hier",
  "menu.link": "Link zum Spielstand",
  "menu.newPosition": "Neuer Spielstand",
  "link.title": "Ein Link zu diesem Spielstand",
  "link.hint": "Wer diesen Link öffnet, sieht denselben Tipp",
  "link.copy": "Kopieren",
  "link.copied": "Kopiert",
  "link.notCopied": "Markiere den Link und kopiere ihn selbst",

  // The editor
  "editor.changes": "Das ändert sich",
  "editor.noChange": "Hier siehst du vorher, was sich ändert.",
  "editor.cancel": "Abbrechen",
  "editor.apply": "Übernehmen",
  "editor.notApplied": "Nichts wurde geändert, denn du hast ohne „Übernehmen“ geschlossen.",
  "turn.title": "{name}, Runde {turn}",
  "turn.box": "Feld",
  "turn.player": "Wer war dran?",
  "turn.swapWith": "{box} ({points}): tauschen",
  "turn.pointsIn": "Punkte für {box}",
  "turn.pickPoints": "Wähle die Punkte für {box}.",
  "turn.boxBarred": "{box} war für diesen Spieler in der Runde nicht frei.",
  "turn.zero": "Freiwillig gestrichen",
  "turn.remove": "Den Zug vom Block nehmen",
  "turn.tapDie": "Tippe auf einen Würfel, um ihn zu ändern. Goldene wurden behalten.",
  "turn.kept": "Für den nächsten Wurf behalten",
  "turn.keptDie": "Würfel mit {number}, behalten",
  "turn.dieMissing": "Gib für jeden Wurf alle Würfel an.",
  "turn.addDice": "Würfel angeben",
  "turn.addRoll": "Ein Wurf mehr",
  "turn.dropRoll": "Ein Wurf weniger",
  "turn.dropDice": "Nur Punkte",
  "seat.tabs": "Wessen Block gezeigt wird",
  "seat.edit": "Diesen Spieler ändern",
  "seat.name": "Name",
  "seat.place": "Platz in der Reihenfolge",
  "seat.startCard": "Block zu Beginn",
  "seat.leave": "Steigt aus",
  "change.fact": "{what}: {from} → {to}",
  "change.of": "{name} · {change}",
  "change.open": "frei",
  "change.filled": "belegt",
  "change.target": "das Ziel {target}",
  "change.roll": "Wurf {roll}",
  "change.hold": "Behalten aus Wurf {roll}",
  "change.diceForgotten":
    "Die Würfel dieses Zugs gehen verloren, also kann die Analyse ihn nicht bewerten.",
  "change.turnRemoved": "Der Zug wird zurückgenommen und ist noch zu spielen.",
  "change.swap": "Die Runden {one} und {other} tauschen ihre Felder.",
  "change.joins": "{name} steigt ein und holt zuerst verpasste Runden nach.",
  "change.leaves": {
    one: "{name} steigt aus, und {count} Zug fällt weg.",
    other: "{name} steigt aus, und {count} Züge fallen weg.",
  },
  "change.order": "Die neue Reihenfolge: {names}.",
  "change.mover": "Als Nächstes ist {name} dran.",

  // Reasons
  "reasons.why": "Warum?",
  "reasons.name": "Gründe",
  "reasons.more": { one: "{count} weiterer Zug", other: "{count} weitere Züge" },
  "reasons.means": "Das sind exakte Durchschnitte, bei bestem Spiel bis zum Schluss.",
  "reasons.exact": "Diese Chancen sind exakt.",
  "reasons.estimate": {
    one: "Diese Chancen sind geschätzt. In dieser Phase liegen sie im Schnitt {count} Prozentpunkt daneben.",
    other:
      "Diese Chancen sind geschätzt. In dieser Phase liegen sie im Schnitt {count} Prozentpunkte daneben.",
  },
  "reasons.estimateElsewhere": {
    one: "Diese Chancen sind geschätzt. Bei {game} liegen sie in dieser Phase im Schnitt {count} Prozentpunkt daneben.",
    other:
      "Diese Chancen sind geschätzt. Bei {game} liegen sie in dieser Phase im Schnitt {count} Prozentpunkte daneben.",
  },
  "reasons.tie": "Bei gleicher Chance entscheidet der bessere Schnitt.",
  "reasons.zero": "Streichen",
  "reasons.about": "etwa {points}",
  "reasons.range": "{fewest} bis {most}",
  "reasons.for": "mit {points}",
  "reasons.move": "Zug",
  "reasons.chance": "Chance",
  "reasons.average": "Schnitt",
  "reasons.cost": "Kostet",
  "reasons.best": "bester",
  "reasons.yours": "deiner",
  "reasons.tapMove": "Tippe auf einen Zug, um ihn mit dem besten zu vergleichen.",
  "reasons.boxValues": "Was die freien Felder wert sind",
  "reasons.boxesWorth":
    "Ein Feld jetzt zu streichen, kostet im restlichen Spiel im Schnitt so viel:",
  "reasons.boxesAdd": "Jedes freie Feld bringt im Schnitt noch so viel dazu:",
  "reasons.pointValue": "Ein Punkt mehr im Teil {name} bringt über den Bonus zusätzlich {amount}.",

  // The best move beside another
  "compared.heading": "Warum „{best}“ und nicht „{other}“?",
  "compared.only": "„{best}“ ist der einzige erlaubte Zug",
  "compared.equal": "Beide sind gleich gut.",
  "compared.nearlyEqual": "Beide sind fast gleich gut.",
  "compared.sameChance": "Die Chance ist bei beiden gleich, also entscheidet der Schnitt.",
  "compared.lead.turn":
    "Den Ausschlag gibt, was diese Runde bringt: Da ist „{best}“ um {amount} besser.",
  "compared.lead.boxes": "Den Ausschlag gibt das Feld {name}: Da ist „{best}“ um {amount} besser.",
  "compared.lead.bonus":
    "Den Ausschlag gibt der Bonus für {name}: Da ist „{best}“ um {amount} besser.",
  "compared.lead.flag":
    "Den Ausschlag gibt, was Punkte für {name} später ermöglichen: Da ist „{best}“ um {amount} besser.",
  "compared.lead.spare": "Den Ausschlag geben die Extrawürfe: Da ist „{best}“ um {amount} besser.",
  "compared.lead.lives":
    "Den Ausschlag gibt das Risiko auszuscheiden: Da ist „{best}“ um {amount} besser.",
  "compared.lead.goal":
    "Den Ausschlag geben gute Ergebnisse für {name}: Da ist „{best}“ um {amount} besser.",
  "compared.lead.setback":
    "Den Ausschlag gibt das Risiko einer schwachen Runde: Da ist „{best}“ um {amount} besser.",
  "compared.part.turn": "Was diese Runde bringt",
  "compared.part.boxes": "Die freien Felder, vor allem {name}",
  "compared.part.bonus": "Bonus für {name}",
  "compared.part.flag": "Was Punkte für {name} später ermöglichen",
  "compared.part.spare": "Extrawürfe",
  "compared.part.lives": "Das Risiko auszuscheiden",
  "compared.part.goal": "Gute Ergebnisse für {name}",
  "compared.part.setback": "Das Risiko einer schwachen Runde",
  "compared.rest": "Alles andere",
  "compared.inAll": "Insgesamt für „{best}“",
  "compared.worthMore": "Als freies Feld ist {box} um {margin} mehr wert als {instead}.",
  "compared.costsMore": "Als freies Feld kostet {box} {margin} mehr als {instead}.",
  "compared.fills": "„{best}“ belegt das Feld {box} in {ours} der Fälle, „{other}“ in {theirs}.",
  "compared.target":
    "Die Chance auf {target} liegt mit „{best}“ bei {ours}, mit „{other}“ bei {theirs}.",
  "compared.win": "Die Siegchance liegt mit „{best}“ bei {ours}, mit „{other}“ bei {theirs}.",
  "compared.betterMean": "„{best}“ ist auch im Schnitt um {amount} besser.",
  "compared.worseMean": "Dafür ist „{best}“ im Schnitt um {amount} schlechter.",
  "compared.goesFor": "„{move}“ zielt auf {goal}",
  "compared.ifReached": "Klappt das, liegt die Chance bei {reached}, sonst bei {missed}.",
  "compared.pays": "Das bringt jetzt {paid}.",
  "compared.paysWithBonuses": "Das bringt jetzt {paid}, davon {bonuses} als Bonus.",
  "compared.averages": "Die Runde bringt im Schnitt {paid}.",
  "compared.averagesWithBonuses": "Die Runde bringt im Schnitt {paid}, davon {bonuses} als Bonus.",
  "compared.later": "Die Runden danach bringen im Schnitt {later}.",
  "compared.laterAtLeast":
    "Die Runden danach bringen im Schnitt {later} und müssen {need} bringen.",
  "compared.laterAtMost":
    "Die Runden danach bringen im Schnitt {later} und dürfen höchstens {need} bringen.",

  // Moves and their worth
  "move.keep": "{dice} behalten",
  "move.rerollAll": "Alle neu würfeln",
  "move.score": "{points} für {box}",
  "move.scoreWithPay": "{points} für {box}, zählt {paid}",
  "amount.points": "{amount} Punkte",
  "amount.unit": "{amount} {unit}",
  "amount.chance": "{amount} Prozentpunkte",
  "outlook.mean": "{value} erwartet",
  "outlook.toCome": "noch {value} zu erwarten",
  "outlook.target": "{value} für {target} (exakt)",
  "outlook.targetEstimate": "{value} für {target} (geschätzt)",
  "outlook.win": "{value} auf Sieg (exakt)",
  "outlook.winEstimate": "{value} auf Sieg (geschätzt)",
  "roll.ordinary": "Wurf {roll} von {rolls}",
  "roll.extra": "Wurf {roll}",
  "roll.withSpare": "{roll}, {count} extra",

  // Chances
  "chances.failed": "Die Chancen ließen sich in diesem Browser nicht berechnen.",
  "chances.notFetched":
    "Die Chancen für dieses Spiel sind noch nicht auf dem Gerät. Geh einmal online.",

  // The review
  "review.title": "Analyse",
  "review.save": "Als Datei speichern",
  "review.back": "Zurück zum Block",
  "review.luckAndMistakes": "Glück und Fehler",
  "review.lucky": "Würfelglück",
  "review.unlucky": "Würfelpech",
  "review.flawless": "{dice}, keine Fehler",
  "review.flawed": "{dice}, Fehler kosteten {loss}",
  "review.expected": "Bei bestem Spiel erwartet",
  "review.luck": "Glück",
  "review.mistakes": "Fehler",
  "review.moves": "Durch Züge abgegeben",
  "review.unseen": "Runden ohne Würfel",
  "review.score": "Ergebnis",
  "review.headingFor": "Jetzt zu erwarten",
  "review.right": {
    one: "{right} von {count} Zug richtig",
    other: "{right} von {count} Zügen richtig",
  },
  "review.judged.mean":
    "Glück ist, was die Würfel am erwarteten Ergebnis geändert haben. Fehler sind, was Züge verschenkt haben.",
  "review.judged.win":
    "Züge werden an der Siegchance gemessen. Ein richtiger kann Punkte für eine bessere Chance opfern.",
  "review.judged.target":
    "Züge werden an der Chance auf {target} gemessen. Ein richtiger kann Punkte für eine bessere Chance opfern.",
  "review.estimates":
    "Manche Chancen sind geschätzt. Ein Verlust innerhalb ihrer Ungenauigkeit ist kein Fehler.",
  "review.someByMean": "Manche Züge werden am Schnitt gemessen. {cause}",
  "review.unseenHint": "Ohne die Würfel einer Runde lassen sich Glück und Fehler nicht trennen.",
  "review.chance.win": "Die Siegchance",
  "review.chance.target": "Die Chance auf {target}",
  "review.course": "Der erwartete Endstand",
  "review.legend": "Runde für Runde. Die Tupfen zeigen teure Fehler.",
  "review.legendWithOthers":
    "Runde für Runde. Die Tupfen zeigen teure Fehler, die blassen Linien die anderen Spieler.",
  "review.costliest": "Die teuersten Züge",
  "review.noMistakes": "Kein Zug hat etwas verschenkt.",
  "review.rolls": "Die besten und schlechtesten Würfe",
  "review.when": "Runde {turn}, Wurf {roll}",
  "review.tryAgain": "Noch mal",
  "review.tryAgainAt": "Noch mal: Runde {turn}, Wurf {roll}",
  "review.onceMore": "Runde {turn}, noch einmal",
  "review.inTheGame": "Im Spiel: {move}",
  "review.next": "Weiter",
  "review.noSuchMove": "Diesen Zug gibt es in dem Spiel nicht zum Wiederholen.",
  "chart.course": "Der erwartete Endstand, von {first} am Anfang bis {last}",
  "chart.chance": "Die Chance, von {first} am Anfang bis {last}",

  // Try again, and Practice
  "quiz.points": "Punkte",
  "quiz.showMe": "Zeig’s mir",
  "quiz.forTarget": "Spiel auf {target}. Bisher hast du {total}.",
  "quiz.toWin": "Spiel auf Sieg, mit bisher {total}, gegen {rivals}.",
  "quiz.rival": {
    one: "{name} ({total}, {count} Feld frei)",
    other: "{name} ({total}, {count} Felder frei)",
  },
  "quiz.finishedRival": "{name} (fertig mit {total})",
  "quiz.isBest": "Das ist der beste Zug.",
  "quiz.right": "Richtig!",
  "quiz.best": "„{move}“ ist der beste Zug.",
  "quiz.asGood": "„{move}“ ist so gut wie „{best}“.",
  "quiz.better": "Besser: {move}",
  "quiz.givesUp": "„{move}“ kostet {loss}.",
  "practice.title": "Üben",
  "practice.question": "Was ist der beste Zug?",
  "practice.next": "Nächste Aufgabe",
  "practice.tally": "{right} von {count} richtig",
  "practice.record": "Deine Übungen",
  "practice.share": "{right} von {count}",
  "practice.comesBack": "kommt wieder",
  "practice.hint":
    "Die Aufgaben stammen aus perfekt gespielten Partien. Was dir schwerfällt, kommt öfter dran.",
  "practice.tooFew": "{game} hat zu wenige klare Entscheidungen zum Üben.",
  "practice.kind.alike": "Welche Zahl sammeln",
  "practice.kind.groups": "Zwei Gruppen behalten",
  "practice.kind.different": "Verschiedene Würfel behalten",
  "practice.kind.afresh": "Fast von vorn anfangen",
  "practice.kind.stop": "Wann aufhören",
  "practice.kind.box": "Welches Feld nehmen",
  "practice.kind.zero": "Was streichen",

  // Refusals of the engine
  "refusal.packDamaged": "Das Paket des Spiels ist beschädigt. Lade oder exportiere es neu.",
  "refusal.packVersion":
    "Das Paket des Spiels hat Version {version}, dieses Programm liest nur bis {newest}. Exportiere beide zusammen.",
  "refusal.packHasNoChances": "Dieses Paket ist zu alt für Chancen. Exportiere es neu.",
  "refusal.modelDamaged":
    "Das Chancenmodell des Spiels ist beschädigt. Lade oder exportiere es neu.",
  "refusal.otherModel":
    "Das Chancenmodell gehört nicht zu diesem Paket. Lade oder exportiere beide zusammen.",
  "refusal.otherLevels":
    "Die Stufen des Computers sind beschädigt oder gehören zu einem anderen Paket. Lade oder exportiere beides zusammen.",
  "refusal.noModel": "Dieses Spiel ist zu groß für Chancen vor den letzten Runden.",
  "refusal.fractions": "Chancen brauchen ganze Punktzahlen, und dieses Spiel hat Brüche.",
  "refusal.opponentPlaysOn":
    "Der Spieler ist fertig, Gegner {number} noch nicht. Frag aus dessen Sicht.",
  "refusal.noSuchFace": "Kein Würfel zeigt {die}. Möglich sind {faces}.",
  "refusal.impossibleDice": "Diese Würfel können nicht {dice} zeigen.",
  "refusal.diceCount": "Ein Wurf hat {wanted} Würfel, nicht {given}.",
  "refusal.noSuchRoll": "Wurf {roll} gibt es nicht: Diese Runde hat die Würfe 1 bis {rolls}.",
  "refusal.noMoveLeft": "Das Spiel ist aus, es gibt keinen Zug mehr.",
  "refusal.noSuchFinalTotal": "Kein Spiel endet mit {total}.",
  "refusal.outOfStep":
    "Freie Felder: Gegner {number} hat {theirs}, der Spieler {ours}. Ein Gegner hat gleich viele (kommt in dieser Runde noch), eins weniger (war schon dran) oder einen vollen Block.",
  "refusal.impossibleCounter":
    "So kann kein Spiel stehen: {counter} kann mit diesen belegten Feldern nicht {value} sein.",

  // Cards
  "refusal.notACard": "{text} ist kein Block. Schreib ihn so: { ones: 3, fours: 12 }.",
  "refusal.noSuchBox": "Das Feld {text} gibt es nicht. Zur Wahl stehen: {ids}.",
  "refusal.noSuchBonus": "Dieses Spiel hat keinen Bonus {text}.",
  "refusal.notANumber": "{entry} ist {text}, und das ist keine Zahl.",
  "refusal.boxTwice": "{box} steht zweimal auf dem Block.",
  "refusal.noSuchScore": "Kein Wurf bringt {points} für {box}. Möglich sind {scores}.",
  "refusal.noSuchSpare": "In diesem Spiel hat man 0 bis {most} Extrawürfe, nicht {spare}.",
  "refusal.scoreNeedsBoxes":
    "Diese Punkte gehen für {box} erst, wenn andere Felder belegt sind. Prüfe den Block.",
  "refusal.outOfOrder": "{box} geht noch nicht: Vorher kommt {first}.",
  "refusal.tooManyZeros": "Der Block hat mehr Nullen, als das Spiel erlaubt.",
  "refusal.impossibleBonus":
    "Die Felder dieses Blocks können nicht {points} als {bonus} gebracht haben.",
  "refusal.otherTotal": "Als Summe ist {given} angegeben, aber der Block ergibt {total}.",
  "refusal.totalOutOfRange":
    "Als Summe ist {given} angegeben, aber der Block ergibt {low} bis {high}.",
  "refusal.bonusMissing": "Diese Punkte für {box} bringen einen Bonus. Trag ihn ein.",
  "refusal.entryNeeded":
    "Aus den Feldern geht {entry} nicht hervor. Trag einen dieser Werte ein: {values}.",
  "refusal.columnsNeeded":
    "Aus den Feldern geht {entry} nicht hervor. Trag es für jede Spalte ein, als {entry}_1.",
  "refusal.countNeeded":
    "Dieser Bonus schreibt keine Punkte auf den Block. Gib seine Anzahl als {entry} an.",
  "refusal.totalNeeded": "Aus den Feldern geht die Summe nicht hervor. Trag sie als total ein.",

  // Where the fault is
  "refusal.inTurn": "{name}, Runde {turn}: {cause}",
  "refusal.onCard": "Block von {name}: {cause}",
  "refusal.inLine": "Zeile {line}: {cause}",
  "refusal.inGame": "Spiel {game}, Zeile {line}: {cause}",

  // Games and positions
  "refusal.seatCount": "Ein Spiel hat hier 1 bis {most} Spieler, nicht {given}.",
  "refusal.nameLength": "Ein Name hat 1 bis {most} Zeichen. Ändere {name}.",
  "refusal.nameTwice": "Zwei Spieler heißen {name}. Gib jedem einen eigenen Namen.",
  "refusal.target": "Gib ein Ziel an: eine ganze Zahl bis {most}.",
  "refusal.aimNeedsTotal": "Für dieses Ziel fehlen die bisherigen Punkte von {name}.",
  "refusal.rollOfPosition": "Diese Runde endet mit Wurf {rolls}, also gibt es keinen Wurf {roll}.",

  // Links
  "refusal.linkCut":
    "Dieser Link wurde unterwegs gekürzt oder verändert. Lass ihn dir noch einmal schicken.",
  "refusal.linkKey": "Dieser Link ist beschädigt: {key} bedeutet in seinem Spiel nichts.",
  "refusal.linkKeyTwice": "Dieser Link ist beschädigt: {key} steht zweimal darin.",
  "refusal.linkValue": "Dieser Link ist beschädigt: {key} kann nicht {text} sein.",
  "refusal.linkDice": "Dieser Link ist beschädigt: {text} ist kein Wurf mit {number} Würfeln.",
  "refusal.linkTotal":
    "Dieser Link ist beschädigt: Seine Summe ist {total}, aber kein Feld ist belegt.",
  "refusal.linkRivals": "Dieser Link ist beschädigt: Er hat mehr als {most} Gegner.",

  // Starting cards
  "refusal.openAndFilled": "{box} ist als frei und als belegt angegeben.",
  "refusal.openTwice": "{box} ist zweimal als frei angegeben.",
  "refusal.givenTwice": "{text} ist zweimal angegeben. Lass eins weg.",
  "refusal.noSuchCounter": "Dieses Spiel zählt {counter} nicht.",
  "refusal.impossibleSum": "Mit diesen belegten Feldern kann „{counter}“ nicht {value} sein.",
  "refusal.counterNeeded":
    "Der Tipp hängt von „{counter}“ ab. Gib den Wert an oder den ganzen Block.",
  "refusal.boxNeeded":
    "Der Tipp hängt davon ab, was im Feld {box} steht. Gib das an oder den ganzen Block.",
  "refusal.impossibleSpare": "Mit diesem Block hat man 0 bis {most} Extrawürfe, nicht {spare}.",
  "refusal.finalTotalNeeded": "Gib für einen Spieler, der fertig ist, die Summe an.",
  "refusal.cardUnwritable":
    "Ein Spielprotokoll kann diesen Block nur mit den Punkten aller Felder festhalten.",

  // Turns
  "refusal.cardFinished": "Dieser Spieler ist schon fertig.",
  "refusal.turnHasNoBox": "Dem Zug fehlt das Feld.",
  "refusal.boxFilled": "Das Feld {box} ist schon belegt.",
  "refusal.tooManyRolls": "Diese Runde endet mit Wurf {rolls}.",
  "refusal.rollMissing": "Auf behaltene Würfel muss ein Wurf folgen.",
  "refusal.keptDiceMissing": "Die behaltenen Würfel {kept} sind nicht unter {dice}.",
  "refusal.boxNotDue": "{box} muss warten: Vorher kommt {first}.",
  "refusal.jokerGoesElsewhere":
    "Nach der Joker-Regel darf {dice} nicht ins Feld {box}. Erlaubt: {boxes}.",
  "refusal.boxNotAllowed": "Auf diesem Block darf {dice} nach den Regeln nicht ins Feld {box}.",
  "refusal.otherPoints": "{dice} bringt {points} für {box}, nicht {given}.",
  "refusal.noSuchPoints": "Auf diesem Block bringt kein Wurf {points} für {box}.",
  "refusal.otherPay": "Auf diesem Block zählt {points} für {box} {pays}, nicht {paid}.",
  "refusal.payNeeded":
    "{points} für {box} kann {pays} zählen. Gib an, was es war, oder die Würfel.",
  "refusal.diceNeeded":
    "{points} für {box} zeigt nicht alles, was später zählt. Gib die Würfel an.",
  "refusal.boxNeededForLives": "Eine Null beendet dieses Spiel, darum braucht jeder Zug sein Feld.",
  "refusal.noSuchTurnPay": "Auf diesem Block bringt kein Zug {paid}.",
  "refusal.bonusUnknown":
    "Einem früheren Zug dieses Spielers fehlt das Feld, darum lässt sich der Bonus hier nicht berechnen.",

  // Aims that cannot be played for
  "refusal.totalUnknown": "Die Summe von {name} ist nicht bekannt.",
  "refusal.boxesUnknown": "Manche Züge von {name} haben nur Punkte und kein Feld.",

  // Records
  "refusal.noGame": "Es steht kein Spiel darin.",
  "refusal.notText": "Das ist keine Zeile eines Spielprotokolls. Wähle eine Textdatei in UTF-8.",
  "refusal.recordVersion": "Die Seite liest Spielprotokolle bis Version {newest}, nicht {version}.",
  "refusal.headingTwice": "Dieses Spiel hat zwei verschiedene Zeilen „{heading}:“. Lass eine weg.",
  "refusal.headingValue": "„{heading}:“ kann nicht {text} sein.",
  "refusal.rulesNotOffered": "Die Regeln {rules} gibt es auf dieser Seite nicht.",
  "refusal.formatNotOffered": "Die Seite führt einzelne Spiele, nicht {text}. Nimm yahtzee match.",
  "refusal.matchOfOne": "Ein Match braucht mindestens zwei Spieler.",
  "refusal.targetMissing": "Gespielt wird auf ein Ziel, aber das Spiel nennt keins.",
  "refusal.notAPlayer": "{name} spielt nicht mit.",
  "refusal.nameNeeded": "Das Spiel hat mehrere Spieler, also braucht diese Zeile einen Namen.",
  "refusal.playersNeeded":
    "Frühere Zeilen nennen keinen Spieler. Setz eine Zeile „players:“ darüber.",
  "refusal.cardTooLate": "Jeder Spieler hat nur einen Anfangsblock, und zwar vor dem ersten Zug.",
  "refusal.cardSpelling":
    "Die Seite liest einen Anfangsblock in dieser Form: card ones=3 fours=12.",
  "refusal.notATurn": "Die Seite kann {text} nicht als Zug lesen.",
  "refusal.notABox": "{text} ist keins der Felder: {ids}.",
  "refusal.notDice": "{text} steht zwischen den Würfeln.",
  "refusal.nothingKept": "Nach „keep“ fehlen die Würfel. Schreib sie hin oder „keep none“.",
  "refusal.pointsMissing": "{box} hat weder Würfel noch Punkte.",
  "refusal.resigns": "Auf der Seite kann man nicht aufgeben. Gib die Summe an, etwa total=120.",
};
