/**
 * All that the page says, in French, with "tu" and the boxes of Yams.
 * The translation is model-written, and no native speaker has checked it. `en.js` explains the form.
 * The spaces before : ; ? ! and inside « » are no-break spaces.
 */

/** @import { Sentence } from "../page/language.js" */

/** @type {Record<string, string>} */
export const NAMES = {
  // Boxes
  Ones: "As",
  Twos: "Deux",
  Threes: "Trois",
  Fours: "Quatre",
  Fives: "Cinq",
  Sixes: "Six",
  "One Pair": "Paire",
  "Two Pairs": "Double paire",
  "Three of a Kind": "Brelan",
  "Four of a Kind": "Carré",
  "Full House": "Full",
  "Small Straight": "Petite suite",
  "Large Straight": "Grande suite",
  Chance: "Chance",
  "Little Straight": "Petite suite",
  "Big Straight": "Grande suite",
  Choice: "Chance",
  Aces: "As",
  Deuces: "Deux",
  Treys: "Trois",
  "Two Pair Same Color": "Deux paires unies",
  Straight: "Suite",
  Flush: "Couleur",
  "Full House Same Color": "Full uni",
  Yarborough: "Chance",
  Escalera: "Suite",
  Full: "Full",
  Póker: "Carré",
  "Generala Doble": "Double Generala",
  Einser: "As",
  Zweier: "Deux",
  Dreier: "Trois",
  Vierer: "Quatre",
  Fünfer: "Cinq",
  Sechser: "Six",
  Dreierpasch: "Brelan",
  Viererpasch: "Carré",
  "Kleine Straße": "Petite suite",
  "Große Straße": "Grande suite",

  // Counters, bonuses and units. "Upper" fills a gap in a sentence.
  Upper: "du haut",
  "Upper sum": "Total du haut",
  "Used dice": "Dés utilisés",
  Zeros: "Zéros",
  Superkick: "Superkick",
  pins: "quilles",
  strokes: "coups",
  dice: "dés",
  pips: "points",
  hits: "coups",
  "turns survived": "tours tenus",

  // Games, each with its summary and any note. Some titles are also those of a box.
  Yahtzee: "Yams",
  "The standard game: 13 boxes, 35 at 63, 100 for a bonus Yahtzee":
    "Les règles du Yahtzee : 13 cases, bonus de 35 à 63, 100 par Yams en plus",
  Yatzy: "Yatzy",
  "The Scandinavian game: 15 boxes with pairs, 50 at 63, no Joker":
    "Le jeu scandinave : 15 cases avec les paires, bonus de 50 à 63, sans joker",
  "Forced Yatzy": "Yatzy dans l’ordre",
  "Yatzy strictly in card order, with the 50 at 42":
    "Le Yatzy dans l’ordre de la feuille, avec le bonus de 50 à 42",
  Kniffel: "Kniffel",
  "Schmidt's Reise-Kniffel: an extra Kniffel earns 50 in its own box, or is a Joker":
    "Le Reise-Kniffel de Schmidt : un Kniffel en plus rapporte 50 dans la case de son chiffre, ou sert de joker",
  "Championship Kniffel": "Kniffel de tournoi",
  "An extra Kniffel earns 50 over a made one, and must go where it scores; no Joker values":
    "Après un Kniffel réussi, chaque autre rapporte 50 et doit aller là où il marque ; pas de valeurs de joker",
  Generala: "Generala",
  "The Latin American game: 11 boxes, 5 more on the first roll, and a Double Generala":
    "Le jeu d’Amérique latine : 11 cases, 5 de plus au premier lancer et une Double Generala",
  "Two table rules are left out: a Generala on the first roll scores 50 and does not win outright, and 3-4-5-6-1 is no straight.":
    "Deux règles maison sont omises : une Generala au premier lancer vaut 50 sans gagner d’office, et 3-4-5-6-1 n’est pas une suite.",
  Yacht: "Yacht",
  "Yahtzee's forerunner: 12 boxes, with no bonus and no Joker":
    "L’ancêtre du Yams : 12 cases, sans bonus ni joker",
  "Yacht Dice": "Yacht Dice",
  "12 boxes, 35 at 63, no Three of a Kind and no Joker":
    "12 cases, bonus de 35 à 63, sans brelan ni joker",
  Kismet: "Kismet",
  "Numbers in three colours: 15 boxes, and a bonus of 35, 55 or 75":
    "Des chiffres en trois couleurs : 15 cases et un bonus de 35, 55 ou 75",
  "The zeros that a second Kismet forces on the other players are left out.":
    "Les zéros qu’un deuxième Kismet impose aux autres sont omis.",
  "Alley Catz Bowling": "Bowling Alley Catz",
  "Boxes pay pins, and a first-roll Yahtzee pays more":
    "Les cases rapportent des quilles, et un Yams sec en rapporte plus",
  "Six-Pin Bowling": "Bowling à six quilles",
  "Boxes knock down up to six pins": "Les cases font tomber jusqu’à six quilles",
  "Exponential Yahtzee": "Yams exponentiel",
  "Each turn's points, bonuses included, times the turn number":
    "Les points de chaque tour, bonus compris, fois le numéro du tour",
  Golf: "Golf",
  "Strokes against par: a box made on an early roll is a birdie or an eagle":
    "Des coups face au par : une case réussie tôt est un birdie ou un eagle",
  Leapfrog: "Saute-mouton",
  "Every other box down the card, then the skipped ones":
    "Une case sur deux en descendant, puis les cases sautées",
  LeftOvers: "Les restes",
  "The pips of the dice that a box does not use count against you":
    "Les points des dés qu’une case n’utilise pas comptent contre toi",
  "LeftOvers by Count": "Les restes, au nombre",
  "The number of dice that a box does not use counts against you":
    "Le nombre de dés qu’une case n’utilise pas compte contre toi",
  "Odds and Evens": "Pair et impair",
  "Odd and even boxes in turn; the Yahtzee box takes a zero only last":
    "Cases impaires et paires en alternance ; le Yams ne se barre qu’en dernier",
  "One Roll": "Un seul lancer",
  "One roll a turn, and no rerolls": "Un lancer par tour, sans relance",
  Sequence: "Descente",
  "Boxes in card order; five alike may jump to the Yahtzee box":
    "Les cases de haut en bas ; cinq dés identiques peuvent sauter au Yams",
  "Reverse Sequence": "Montée",
  "Boxes from Chance up to Ones, and the Yahtzee box last":
    "Les cases de la Chance jusqu’aux As, et le Yams en dernier",
  "Sequence, Odds and Evens": "Descente, pair et impair",
  "Every other box down the card, then the skipped ones back up":
    "Une case sur deux en descendant, puis les cases sautées en remontant",
  "Russian Roulette": "Roulette russe",
  "The first zero ends the game; each turn survived counts 1":
    "Le premier zéro met fin à la partie ; chaque tour tenu vaut 1",
  "Russian Roulette Sequence": "Roulette russe en descente",
  "Boxes in card order, and the first zero ends the game":
    "Les cases de haut en bas, et le premier zéro met fin à la partie",
  Wrestling: "Catch",
  "Boxes land hits, and 18 upper dice earn the bonus":
    "Les cases portent des coups, et 18 dés en haut donnent le bonus",
};

/** @type {Record<string, Sentence>} */
export const WORDS = {
  // The frame
  site: "Conseiller de Yams",
  loading: "Chargement du jeu…",
  tooOld:
    "Ce navigateur est trop ancien. La page demande au moins Safari 16.4 (iOS 16.4), Chrome 108 ou Firefox 114. Mets-le à jour ou prends un autre appareil.",
  language: "Langue",
  "language.notFetched":
    "{language} n’est pas encore sur cet appareil. Connecte-toi, recharge la page et choisis à nouveau.",
  ok: "OK",
  close: "Fermer",
  reload: "Recharger",
  "tab.all": "Rubriques de la page",
  "tab.play": "Jouer",
  "tab.advise": "Conseil",
  "tab.practise": "S’exercer",
  "notice.newVersion": "Une nouvelle version est prête. Tes parties restent.",
  "notice.storageFull":
    "La mémoire du navigateur est pleine ou bloquée. Tu peux continuer, mais enregistre la partie dans un fichier avant de fermer la page.",
  "trouble.title": "Impossible d’ouvrir",
  "trouble.unharmed": "Rien n’a été modifié ni supprimé.",
  "trouble.retry": "Réessayer",
  "trouble.unexpected": "Il y a eu un problème : {error}",
  "link.nowhere": "Ce lien ne mène à aucune rubrique de la page.",

  // The site's games
  "library.noSuchGame": "Ce site ne propose pas le jeu {game}.",
  "library.replaced":
    "Le site a remplacé ces règles, la partie n’a donc pas commencé. Vérifie le jeu et recommence.",
  "library.noLevel": "{game} n’a pas d’ordi de ce niveau. Choisis l’ordi parfait pour {name}.",
  "library.notSent": "Le site n’a pas pu envoyer {game} (erreur {status}). Réessaie plus tard.",
  "library.offline":
    "{game} n’est pas encore sur cet appareil. Connecte-toi une fois pour le charger.",
  "game.spareRolls": { one: "{count} lancer en réserve", other: "{count} lancers en réserve" },
  "joker.forced": "joker imposé",
  "joker.free": "joker libre",
  "joker.original": "joker d’origine",
  "joker.none": "sans joker",
  "joker.own": "avec joker",
  "joker.forcedRule":
    "Joker imposé : cinq nouveaux dés identiques vont en haut, dans la case de leur chiffre. Si elle est prise, ils vont dans n’importe quelle case du bas, où ils valent aussi un full ou une suite.",
  "joker.freeRule":
    "Joker libre : cinq nouveaux dés identiques vont dans la case de ton choix. Ils ne valent un full ou une suite que si la case de leur chiffre est déjà prise.",
  "joker.originalRule":
    "Joker d’origine : cinq nouveaux dés identiques vont dans une case du bas, où ils valent aussi un full ou une suite. S’il n’en reste pas, on barre une case du haut.",

  // The first screen
  "home.title": "La feuille de score qui connaît le meilleur coup",
  "home.subtitle":
    "Note les points de tout le monde, fais-toi aider autant que tu veux et vois la part de la chance.",
  "apple.title": "Sur iPhone ou iPad ? À faire d’abord",
  "apple.why":
    "Safari efface les parties de cette page après 7 jours sans visite. Sur l’écran d’accueil, elles restent.",
  "apple.add": "Avant de jouer, touche « Partager », puis « Sur l’écran d’accueil ».",
  "apple.open":
    "De là, ouvre la page une fois avec une connexion, et lance chaque jeu que tu veux avoir hors ligne.",
  "apple.move":
    "Elle y a sa propre mémoire. Pour reprendre une partie de Safari, enregistre-la ici dans un fichier et ouvre-le là-bas.",
  "setup.title": "Nouvelle partie",
  "setup.game": "Jeu",
  "setup.players": "Joueurs",
  "setup.addPlayer": "+ Joueur",
  "setup.addComputer": "+ Ordi",
  "setup.nameOf": "Nom du joueur {number}",
  "setup.helpFor": "Aide pour le joueur {number}",
  "setup.remove": "Retirer le joueur {number}",
  "setup.help": "Aide",
  "setup.helpHint":
    "Les conseils montrent le meilleur coup. Le coach ne parle qu’avant une erreur coûteuse.",
  "setup.dice": "Dés",
  "setup.aim": "But du jeu",
  "setup.target": "Objectif",
  "setup.start": "C’est parti",
  "help.advised": "Conseils",
  "help.trained": "Coach",
  "help.scored": "Score seul",
  "help.easy": "Ordi facile",
  "help.medium": "Ordi moyen",
  "help.hard": "Ordi fort",
  "help.computer": "Ordi parfait",
  "dice.real": "Vrais dés",
  "dice.page": "À l’écran",
  "aim.mean": "Moyenne",
  "aim.target": "Objectif",
  "aim.win": "Victoire",
  "name.player": "Joueur {number}",
  "name.loneComputer": "Ordi",
  "name.computer": "Ordi {number}",
  "name.own": "Joueur",
  "name.rival": "Rival {number}",

  // Saved games and files
  "saved.title": "Tes parties",
  "saved.none": "Chaque partie est gardée ici, coup par coup, sans besoin de réseau.",
  "saved.mayBeCleared":
    "Les parties restent dans ce navigateur, qui peut les effacer. Enregistre celles qui comptent dans des fichiers.",
  "saved.inPlay": "en cours",
  "saved.openFile": "Ouvrir un fichier",
  "saved.saveFile": "Enregistrer le fichier",
  "saved.manage": "Enregistrer ou supprimer : {names}",
  "saved.delete": "Supprimer",
  "saved.deleteTitle": "Supprimer cette partie ?",
  "saved.deleteWarning": "Elle sera perdue, sauf si tu l’as enregistrée dans un fichier.",
  "saved.keep": "La garder",
  "saved.deleteForGood": "Oui, supprimer",
  "saved.unreadable": "Une partie illisible",
  "saved.damaged": "Cette partie enregistrée est abîmée. Elle est laissée telle quelle.",
  "saved.newer":
    "Cette partie vient d’une version plus récente de la page. Recharge-la avec une connexion.",
  "saved.notHere": "Cette partie n’est pas enregistrée sur cet appareil.",
  "saved.asItIs":
    "Le fichier contient la partie telle qu’elle est stockée, ce n’est pas un relevé. {cause}",
  "file.opened": { one: "{count} partie ouverte.", other: "{count} parties ouvertes." },
  "file.known": { one: "{count} partie était déjà là.", other: "{count} parties étaient déjà là." },
  "file.refused": {
    one: "{count} partie ne s’est pas ouverte.",
    other: "{count} parties ne se sont pas ouvertes.",
  },
  "file.notOpened": "{file} n’a pas été ouvert. {cause}",
  "file.unreadable": "Le navigateur n’a pas pu le lire.",
  "file.tooLarge": "La page accepte des relevés de 1 Mo au plus.",
  "file.tooMany": "Il contient {count} parties, et la page en accepte {most} à la fois.",

  // Copying in a position
  "position.title": "Recopie une position",
  "position.hint": "Tu le fais une fois, puis tu joues comme d’habitude.",
  "position.notYet": "Encore une chose",
  "position.show": "Montre-moi où",
  "position.go": "Passer aux dés",
  "position.roll": "À quel lancer en es-tu ?",
  "position.addRival": "Ajouter un rival",
  "position.remove": "Retirer {name}",
  "position.clear": "Tout effacer",
  "start.tapFilled": "Cases remplies",
  "start.all": "Toutes",
  "start.none": "Aucune",
  "start.open": "{box}, case libre",
  "start.filled": "{box}, case remplie",
  "start.total": "Score actuel",
  "start.made": "Faite",
  "start.zero": "Zéro",
  "start.givePoints": "Donner plutôt les points de chaque case",

  // The card
  "card.name": "Feuille de score",
  "card.upper": "Partie du haut",
  "card.lower": "Partie du bas",
  "card.filled": "Remplie",
  "card.upperSum": "Total du haut",
  "card.sum": "Total {name}",
  "card.flag": "Case {box}",
  "card.par": "Avance",
  "card.even": "±0",
  "card.bonusAt": "Bonus à {goals}",
  "card.toGo": "encore {count}",
  "card.bonus": "Bonus {box}",
  "card.spare": "Lancers en réserve",
  "card.total": "Total",
  "card.score": "Marquer {move}",
  "card.scoreBest": "Marquer {move}, meilleur coup",
  "card.write": "Marquer des points en {box}",
  "card.correct": "{name} a {points} en {box}. Corriger",
  "card.barred": "La case {box} est interdite. Pourquoi ?",
  "points.withBonus": "Avec un bonus",
  "why.otherTurn": "C’est à {name} de jouer.",
  "why.rollFirst": "Il faut d’abord lancer les dés.",
  "why.diceFirst": "Saisis d’abord le reste des dés.",
  "why.notYet": "Les règles ne permettent pas encore cette case.",

  // The table
  "table.keys":
    "Au clavier, les chiffres saisissent les dés puis les gardent, Entrée joue le coup affiché et Retour arrière annule.",
  "table.undo": "Annuler",
  "table.movedOn": "Cette partie a continué dans un autre onglet. Voici où elle en est.",
  "table.deleted": "Cette partie a été supprimée dans un autre onglet",
  "table.restore": "La récupérer",
  "deed.die": "le {number}",
  "deed.roll": "le lancer",
  "deed.hold": "les dés gardés",
  "deed.score": "{points} en {box}",
  "deed.turn": "le tour de {name}",
  "deed.correction": "la correction",
  "deed.seat": "la modif. de {name}",
  "deed.newSeat": "le nouveau joueur",
  "deed.settings": "les réglages",
  "deed.move": "le dernier coup",
  "dock.name": "Dés et coups",
  "dock.dice": "Dés",
  "dock.keys": "Les dés que tu as obtenus",
  "dock.key": "Un {number} obtenu",
  "dock.editDice": "Corriger les dés",
  "dock.roll": "Lancer",
  "dock.toRoll": "{name} lance les dés",
  "dock.toScore": "À {name} de marquer",
  "dock.tapIn": "{name}, saisis ton lancer",
  "dock.tapInNew": { one: "Saisis le nouveau dé", other: "Saisis les {count} nouveaux dés" },
  "dock.thenTapIn": {
    one: "Relance l’autre dé et saisis-le",
    other: "Relance {count} dés et saisis-les",
  },
  "dock.thenSpare": {
    one: "Lancer de réserve : relance un dé et saisis-le",
    other: "Lancer de réserve : relance {count} dés et saisis-les",
  },
  "dock.another": "{box} en plus",
  "dock.skip": "Accélérer",
  "dock.letPlay": "Laisser jouer {name}",
  "dock.computerMove": "{name} : {move}",
  "dock.turn": "Tour {turn} sur {turns}",
  "dock.lastMove": "{name} a mis {move}",
  "another.which":
    "Quel chiffre montrent tous les dés ? La feuille indiquera où ils peuvent aller.",
  "die.plain": "Dé sur {number}",
  "die.best": "Dé sur {number}, à garder",
  "die.correct": "Dé sur {number}. Corriger",
  "die.keepTag": "GARDÉ",
  "die.bestTag": "★ TOP",
  "decision.pending": "Calcul des chances…",
  "decision.wait": "Un instant",
  "decision.any": "Des dés, ou une case ?",
  "decision.box": "Choisis une case",
  "decision.tapBox": "Touche une case",
  "decision.givesUp": "Ton choix coûte {loss}",
  "decision.score": "Marquer {points}",
  "decision.scoreWithPay": "Marquer {points}, vaut {paid}",
  "decision.reroll": { one: "Relancer {count} dé", other: "Relancer {count} dés" },
  "decision.spareRoll": { one: "Réserve : {count} dé", other: "Réserve : {count} dés" },
  "decision.keepAll": "Tout garder et attendre",
  "tutor.title": "Il y a un meilleur coup",
  "tutor.losesMean": "{move} coûte {loss} en moyenne.",
  "tutor.losesChance": "{move} réduit tes chances de {loss}.",
  "tutor.playOn": "Continuer",
  "tutor.showMe": "Montre-moi",
  "tutor.thinkAgain": "Réfléchir encore",
  "result.alone": "Score final : {total}",
  "result.win": "{names} gagne avec {total} !",
  "result.tie": "{names} à égalité avec {total} !",
  "result.over": "La partie est finie",
  "result.wasItLuck": "De la chance ? Le bilan le dira.",
  "result.again": "Rejouer",
  "result.review": "Bilan",
  "menu.settings": "Règles, dés et but",
  "menu.addPlayer": "Ajouter un joueur",
  "menu.review": "Bilan jusqu’ici",
  "menu.link": "Lien vers la position",
  "menu.newPosition": "Nouvelle position",
  "link.title": "Un lien vers cette position",
  "link.hint": "Qui ouvre ce lien voit le même conseil",
  "link.copy": "Copier",
  "link.copied": "Copié",
  "link.notCopied": "Sélectionne le lien et copie-le toi-même",

  // The editor
  "editor.changes": "Ce qui va changer",
  "editor.noChange": "Les changements s’affichent ici avant d’être faits.",
  "editor.cancel": "Annuler",
  "editor.apply": "Valider",
  "editor.notApplied": "Rien n’a changé, car tu as fermé sans valider.",
  "turn.title": "{name}, tour {turn}",
  "turn.box": "Case",
  "turn.player": "À qui était le tour ?",
  "turn.swapWith": "{box} ({points}) : échanger",
  "turn.pointsIn": "Points en {box}",
  "turn.pickPoints": "Choisis les points en {box}.",
  "turn.boxBarred": "La case {box} n’était pas libre pour ce joueur à ce tour.",
  "turn.zero": "Barrée par choix",
  "turn.remove": "Retirer le tour de la feuille",
  "turn.tapDie": "Touche un dé pour le changer. Les dés dorés ont été gardés.",
  "turn.kept": "Gardé pour le lancer suivant",
  "turn.keptDie": "Dé sur {number}, gardé",
  "turn.dieMissing": "Donne tous les dés de chaque lancer.",
  "turn.addDice": "Donner les dés",
  "turn.addRoll": "Un lancer de plus",
  "turn.dropRoll": "Un lancer de moins",
  "turn.dropDice": "Points seuls",
  "seat.tabs": "La feuille à afficher",
  "seat.edit": "Modifier ce joueur",
  "seat.name": "Nom",
  "seat.place": "Place dans l’ordre du jeu",
  "seat.startCard": "Feuille de départ",
  "seat.leave": "Quitte la partie",
  "change.fact": "{what} : {from} → {to}",
  "change.of": "{name} · {change}",
  "change.open": "libre",
  "change.filled": "remplie",
  "change.target": "un objectif de {target}",
  "change.roll": "Lancer {roll}",
  "change.hold": "Gardés du lancer {roll}",
  "change.diceForgotten": "Les dés de ce tour sont oubliés, le bilan ne pourra donc pas le juger.",
  "change.turnRemoved": "Le tour est retiré et reste à jouer.",
  "change.swap": "Les tours {one} et {other} échangent leurs cases.",
  "change.joins": "{name} arrive et rattrape d’abord les tours manqués.",
  "change.leaves": {
    one: "{name} s’en va, et {count} tour disparaît.",
    other: "{name} s’en va, et {count} tours disparaissent.",
  },
  "change.order": "L’ordre du jeu devient {names}.",
  "change.mover": "Ce sera à {name} de jouer.",

  // Reasons
  "reasons.why": "Pourquoi ?",
  "reasons.name": "Explications",
  "reasons.more": { one: "{count} autre coup", other: "{count} autres coups" },
  "reasons.means": "Ce sont des moyennes exactes, en jouant au mieux jusqu’à la fin.",
  "reasons.exact": "Ces chances sont exactes.",
  "reasons.estimate": {
    one: "Ces chances sont estimées. À ce stade, l’erreur moyenne est de {count} point de pourcentage.",
    other:
      "Ces chances sont estimées. À ce stade, l’erreur moyenne est de {count} points de pourcentage.",
  },
  "reasons.estimateElsewhere": {
    one: "Ces chances sont estimées. À ce stade d’une partie de {game}, l’erreur moyenne est de {count} point de pourcentage.",
    other:
      "Ces chances sont estimées. À ce stade d’une partie de {game}, l’erreur moyenne est de {count} points de pourcentage.",
  },
  "reasons.tie": "À chances égales, la meilleure moyenne l’emporte.",
  "reasons.zero": "Un zéro",
  "reasons.about": "environ {points}",
  "reasons.range": "de {fewest} à {most}",
  "reasons.for": "pour {points}",
  "reasons.move": "Coup",
  "reasons.chance": "Chances",
  "reasons.average": "Moyenne",
  "reasons.cost": "Coût",
  "reasons.best": "idéal",
  "reasons.yours": "le tien",
  "reasons.tapMove": "Touche un coup pour le comparer au meilleur.",
  "reasons.boxValues": "Ce que valent les cases libres",
  "reasons.boxesWorth":
    "Barrer une case maintenant coûterait en moyenne ceci sur le reste de la partie :",
  "reasons.boxesAdd": "Chaque case libre ajoute encore ceci en moyenne :",
  "reasons.pointValue":
    "Un point de plus dans la partie {name} vaut en outre {amount} grâce à son bonus.",

  // The best move beside another
  "compared.heading": "Pourquoi « {best} » et pas « {other} » ?",
  "compared.only": "« {best} » est le seul coup permis",
  "compared.equal": "Les deux se valent.",
  "compared.nearlyEqual": "Les deux se valent presque.",
  "compared.sameChance": "Les chances sont les mêmes, c’est donc la moyenne qui décide.",
  "compared.lead.turn":
    "Ce qui compte surtout, c’est ce que rapporte ce tour : là, « {best} » fait mieux de {amount}.",
  "compared.lead.boxes":
    "Ce qui compte surtout, c’est la case {name} : là, « {best} » fait mieux de {amount}.",
  "compared.lead.bonus":
    "Ce qui compte surtout, c’est le bonus {name} : là, « {best} » fait mieux de {amount}.",
  "compared.lead.flag":
    "Ce qui compte surtout, c’est ce que des points en {name} permettent ensuite : là, « {best} » fait mieux de {amount}.",
  "compared.lead.spare":
    "Ce qui compte surtout, ce sont les lancers en réserve : là, « {best} » fait mieux de {amount}.",
  "compared.lead.lives":
    "Ce qui compte surtout, c’est le risque d’élimination : là, « {best} » fait mieux de {amount}.",
  "compared.lead.goal":
    "Ce qui compte surtout, ce sont les bons résultats en {name} : là, « {best} » fait mieux de {amount}.",
  "compared.lead.setback":
    "Ce qui compte surtout, c’est le risque d’un mauvais tour : là, « {best} » fait mieux de {amount}.",
  "compared.part.turn": "Ce que rapporte ce tour",
  "compared.part.boxes": "Les cases qui restent, surtout {name}",
  "compared.part.bonus": "Bonus {name}",
  "compared.part.flag": "Ce que des points en {name} permettent ensuite",
  "compared.part.spare": "Lancers en réserve",
  "compared.part.lives": "Le risque d’élimination",
  "compared.part.goal": "Les bons résultats en {name}",
  "compared.part.setback": "Le risque d’un mauvais tour",
  "compared.rest": "Tout le reste",
  "compared.inAll": "En tout, pour « {best} »",
  "compared.worthMore": "Laissée libre, la case {box} vaut {margin} de plus que {instead}.",
  "compared.costsMore": "Laissée libre, la case {box} coûte {margin} de plus que {instead}.",
  "compared.fills":
    "« {best} » remplit la case {box} dans {ours} des cas, et « {other} » dans {theirs}.",
  "compared.target":
    "Les chances d’atteindre {target} sont de {ours} avec « {best} » et de {theirs} avec « {other} ».",
  "compared.win":
    "Les chances de gagner sont de {ours} avec « {best} » et de {theirs} avec « {other} ».",
  "compared.betterMean": "« {best} » fait aussi mieux de {amount} en moyenne.",
  "compared.worseMean": "En échange, « {best} » fait moins bien de {amount} en moyenne.",
  "compared.goesFor": "« {move} » vise {goal}",
  "compared.ifReached": "Si ça passe, les chances sont de {reached}, sinon de {missed}.",
  "compared.pays": "Cela rapporte {paid} tout de suite.",
  "compared.paysWithBonuses": "Cela rapporte {paid} tout de suite, dont {bonuses} en bonus.",
  "compared.averages": "Le tour rapporte {paid} en moyenne.",
  "compared.averagesWithBonuses": "Le tour rapporte {paid} en moyenne, dont {bonuses} en bonus.",
  "compared.later": "Les tours suivants rapportent {later} en moyenne.",
  "compared.laterAtLeast":
    "Les tours suivants rapportent {later} en moyenne, et il en faut {need}.",
  "compared.laterAtMost":
    "Les tours suivants ajoutent {later} en moyenne, et il en faut {need} au plus.",

  // Moves and their worth
  "move.keep": "Garder {dice}",
  "move.rerollAll": "Tout relancer",
  "move.score": "{points} en {box}",
  "move.scoreWithPay": "{points} en {box}, vaut {paid}",
  "amount.points": { one: "{amount} point", other: "{amount} points" },
  "amount.unit": "{amount} {unit}",
  "amount.chance": {
    one: "{amount} point de pourcentage",
    other: "{amount} points de pourcentage",
  },
  "outlook.mean": "{value} attendus",
  "outlook.toCome": "encore {value} attendus",
  "outlook.target": "{value} d’atteindre {target} (exact)",
  "outlook.targetEstimate": "{value} d’atteindre {target} (estimé)",
  "outlook.win": "{value} de gagner (exact)",
  "outlook.winEstimate": "{value} de gagner (estimé)",
  "roll.ordinary": "Lancer {roll} sur {rolls}",
  "roll.extra": "Lancer {roll}",
  "roll.withSpare": "{roll}, {count} en réserve",

  // Chances
  "chances.failed": "Les chances n’ont pas pu être calculées dans ce navigateur.",
  "chances.notFetched":
    "Les chances de ce jeu ne sont pas encore sur l’appareil. Connecte-toi une fois.",

  // The review
  "review.title": "Bilan",
  "review.save": "Enregistrer",
  "review.back": "Retour à la feuille",
  "review.luckAndMistakes": "Chance et erreurs",
  "review.lucky": "Des dés chanceux",
  "review.unlucky": "Pas de chance",
  "review.flawless": "{dice}, aucune erreur",
  "review.flawed": "{dice}, les erreurs ont coûté {loss}",
  "review.expected": "Attendu en jouant au mieux",
  "review.luck": "Chance",
  "review.mistakes": "Erreurs",
  "review.moves": "Cédé par les coups",
  "review.unseen": "Tours sans dés",
  "review.score": "Score",
  "review.headingFor": "En route pour",
  "review.right": "Bons coups : {right} sur {count}",
  "review.judged.mean":
    "La chance, c’est l’effet des dés sur le score attendu. Les erreurs, c’est ce que les coups ont coûté.",
  "review.judged.win":
    "Les coups sont jugés sur les chances de gagner. Un bon coup peut céder des points pour les améliorer.",
  "review.judged.target":
    "Les coups sont jugés sur les chances d’atteindre {target}. Un bon coup peut céder des points pour les améliorer.",
  "review.estimates":
    "Certaines chances sont estimées, et une perte dans leur marge n’est pas une erreur.",
  "review.someByMean": "Certains coups sont jugés sur le score moyen. {cause}",
  "review.unseenHint": "Sans les dés d’un tour, on ne peut pas distinguer la chance des erreurs.",
  "review.chance.win": "Les chances de gagner",
  "review.chance.target": "Les chances d’atteindre {target}",
  "review.course": "Le score final attendu",
  "review.legend": "Tour par tour. Les ronds marquent les erreurs coûteuses.",
  "review.legendWithOthers":
    "Tour par tour. Les ronds marquent les erreurs coûteuses, et les lignes pâles sont les autres joueurs.",
  "review.costliest": "Les coups les plus coûteux",
  "review.noMistakes": "Aucun coup n’a rien coûté.",
  "review.rolls": "Les meilleurs et les pires lancers",
  "review.when": "Tour {turn}, lancer {roll}",
  "review.tryAgain": "Réessayer",
  "review.tryAgainAt": "Réessayer : tour {turn}, lancer {roll}",
  "review.onceMore": "Tour {turn}, encore une fois",
  "review.inTheGame": "Dans la partie : {move}",
  "review.next": "Suivant",
  "review.noSuchMove": "Cette partie n’a pas ce coup à rejouer.",
  "chart.course": "Le score final attendu, de {first} au début à {last}",
  "chart.chance": "Les chances, de {first} au début à {last}",

  // Try again, and Practice
  "quiz.points": "Points",
  "quiz.showMe": "Montre-moi",
  "quiz.forTarget": "Vise {target}. Tu en es à {total}.",
  "quiz.toWin": "Tu en es à {total}. Joue pour gagner contre {rivals}.",
  "quiz.rival": {
    one: "{name} ({total}, {count} case libre)",
    other: "{name} ({total}, {count} cases libres)",
  },
  "quiz.finishedRival": "{name} (a fini à {total})",
  "quiz.isBest": "C’est le meilleur coup.",
  "quiz.right": "Bravo !",
  "quiz.best": "« {move} » est le meilleur coup.",
  "quiz.asGood": "« {move} » vaut autant que « {best} ».",
  "quiz.better": "Mieux : {move}",
  "quiz.givesUp": "« {move} » coûte {loss}.",
  "practice.title": "S’exercer",
  "practice.question": "Quel est le meilleur coup ?",
  "practice.next": "Position suivante",
  "practice.tally": "{right} sur {count}",
  "practice.record": "Tes exercices",
  "practice.share": "{right} sur {count}",
  "practice.comesBack": "à revoir",
  "practice.hint":
    "Les positions viennent de parties jouées au mieux. Les types que tu rates reviennent plus souvent.",
  "practice.tooFew": "{game} offre trop peu de choix nets pour s’exercer.",
  "practice.kind.alike": "Quel chiffre chercher",
  "practice.kind.groups": "Garder deux groupes",
  "practice.kind.different": "Garder des dés différents",
  "practice.kind.afresh": "Repartir presque de zéro",
  "practice.kind.stop": "Quand s’arrêter",
  "practice.kind.box": "Quelle case remplir",
  "practice.kind.zero": "Quelle case barrer",

  // Refusals of the engine
  "refusal.packDamaged": "Le paquet du jeu est abîmé. Télécharge-le ou exporte-le à nouveau.",
  "refusal.packVersion":
    "Le paquet du jeu est en version {version}, et ce programme lit jusqu’à la {newest}. Exporte-les ensemble.",
  "refusal.packHasNoChances":
    "Ce paquet est trop ancien pour donner des chances. Exporte-le à nouveau.",
  "refusal.modelDamaged": "Le modèle des chances est abîmé. Télécharge-le ou exporte-le à nouveau.",
  "refusal.otherModel":
    "Le modèle des chances ne va pas avec ce paquet. Télécharge-les ou exporte-les ensemble.",
  "refusal.otherLevels":
    "Les niveaux de l’ordi sont abîmés ou viennent d’un autre paquet. Télécharge-les ou exporte-les ensemble.",
  "refusal.noModel": "Ce jeu est trop grand pour donner des chances avant les derniers tours.",
  "refusal.fractions": "Les chances demandent des scores entiers, et ce jeu a des fractions.",
  "refusal.opponentPlaysOn":
    "Le joueur a fini, mais pas le rival {number}. Pose la question de son côté.",
  "refusal.noSuchFace": "Aucun dé ne montre {die}. Leurs faces sont {faces}.",
  "refusal.impossibleDice": "Ces dés ne peuvent pas montrer {dice}.",
  "refusal.diceCount": "Un lancer compte {wanted} dés, pas {given}.",
  "refusal.noSuchRoll": "Il n’y a pas de lancer {roll} : ce tour a les lancers 1 à {rolls}.",
  "refusal.noMoveLeft": "La partie est finie, il n’y a plus de coup à jouer.",
  "refusal.noSuchFinalTotal": "Aucune partie ne finit à {total}.",
  "refusal.outOfStep":
    "Cases libres : le rival {number} en a {theirs}, et le joueur {ours}. Un rival en a autant (il joue après), une de moins (il a joué) ou a rempli sa feuille.",
  "refusal.impossibleCounter":
    "Aucune partie n’arrive là : {counter} ne peut pas valoir {value} avec ces cases remplies.",

  // Cards
  "refusal.notACard": "{text} n’est pas une feuille. Écris-la ainsi : { ones: 3, fours: 12 }.",
  "refusal.noSuchBox": "La case {text} n’existe pas. Choisis parmi : {ids}.",
  "refusal.noSuchBonus": "Ce jeu n’a pas de bonus {text}.",
  "refusal.notANumber": "{entry} vaut {text}, qui n’est pas un nombre.",
  "refusal.boxTwice": "La case {box} figure deux fois sur la feuille.",
  "refusal.noSuchScore":
    "Aucun lancer ne donne {points} en {box}. Les scores possibles sont {scores}.",
  "refusal.noSuchSpare": "Dans ce jeu, la réserve de lancers va de 0 à {most}, pas à {spare}.",
  "refusal.scoreNeedsBoxes":
    "Ce score n’est possible en {box} qu’une fois d’autres cases remplies. Vérifie la feuille.",
  "refusal.outOfOrder": "La case {box} doit attendre : {first} vient avant.",
  "refusal.tooManyZeros": "La feuille a plus de zéros que le jeu n’en permet.",
  "refusal.impossibleBonus":
    "Les cases de cette feuille n’ont pas pu rapporter {points} comme {bonus}.",
  "refusal.otherTotal": "Le total indiqué est {given}, mais la feuille fait {total}.",
  "refusal.totalOutOfRange":
    "Le total indiqué est {given}, mais la feuille fait de {low} à {high}.",
  "refusal.bonusMissing": "Ce score en {box} donne un bonus. Ajoute-le à la feuille.",
  "refusal.entryNeeded":
    "Les cases ne montrent pas {entry}. Ajoute l’une de ces valeurs : {values}.",
  "refusal.columnsNeeded":
    "Les cases ne montrent pas {entry}. Ajoute-le pour chaque colonne, comme {entry}_1.",
  "refusal.countNeeded":
    "Ce bonus n’inscrit pas de points sur la feuille. Donne son nombre dans {entry}.",
  "refusal.totalNeeded":
    "Les cases ne montrent pas le total. Ajoute-le à la feuille, sous le nom total.",

  // Where the fault is
  "refusal.inTurn": "{name}, tour {turn} : {cause}",
  "refusal.onCard": "Feuille de {name} : {cause}",
  "refusal.inLine": "Ligne {line} : {cause}",
  "refusal.inGame": "Partie {game}, ligne {line} : {cause}",

  // Games and positions
  "refusal.seatCount": "Ici, une partie compte de 1 à {most} joueurs, pas {given}.",
  "refusal.nameLength": "Un nom compte de 1 à {most} caractères. Change {name}.",
  "refusal.nameTwice": "Deux joueurs s’appellent {name}. Donne à chacun son nom.",
  "refusal.target": "Donne un objectif : un nombre entier jusqu’à {most}.",
  "refusal.aimNeedsTotal": "Pour ce but, il faut le score actuel de {name}.",
  "refusal.rollOfPosition":
    "Ce tour s’arrête au lancer {rolls}, il n’y a donc pas de lancer {roll}.",

  // Links
  "refusal.linkCut": "Ce lien a été coupé ou modifié en route. Redemande-le.",
  "refusal.linkKey": "Ce lien est abîmé : {key} ne veut rien dire dans son jeu.",
  "refusal.linkKeyTwice": "Ce lien est abîmé : il contient deux fois {key}.",
  "refusal.linkValue": "Ce lien est abîmé : {key} ne peut pas valoir {text}.",
  "refusal.linkDice": "Ce lien est abîmé : {text} n’est pas un lancer de {number} dés.",
  "refusal.linkTotal": "Ce lien est abîmé : son total est {total}, mais aucune case n’est remplie.",
  "refusal.linkRivals": "Ce lien est abîmé : il a plus de {most} rivaux.",

  // Starting cards
  "refusal.openAndFilled": "La case {box} est donnée à la fois libre et remplie.",
  "refusal.openTwice": "La case {box} est donnée deux fois comme libre.",
  "refusal.givenTwice": "{text} est donné deux fois. N’en garde qu’un.",
  "refusal.noSuchCounter": "Ce jeu ne compte pas {counter}.",
  "refusal.impossibleSum": "Avec ces cases remplies, « {counter} » ne peut pas valoir {value}.",
  "refusal.counterNeeded":
    "Le conseil dépend de « {counter} ». Donne cette valeur ou toute la feuille.",
  "refusal.boxNeeded":
    "Le conseil dépend de ce qui est marqué en {box}. Donne-le, ou toute la feuille.",
  "refusal.impossibleSpare":
    "Avec cette feuille, la réserve de lancers va de 0 à {most}, pas à {spare}.",
  "refusal.finalTotalNeeded": "Donne le total d’un joueur qui a fini.",
  "refusal.cardUnwritable":
    "Un relevé ne peut contenir cette feuille qu’avec les points de chaque case.",

  // Turns
  "refusal.cardFinished": "Ce joueur a déjà fini.",
  "refusal.turnHasNoBox": "Il manque la case de ce tour.",
  "refusal.boxFilled": "La case {box} est déjà remplie.",
  "refusal.tooManyRolls": "Ce tour s’arrête au lancer {rolls}.",
  "refusal.rollMissing": "Après des dés gardés, il faut un lancer.",
  "refusal.keptDiceMissing": "Les dés gardés {kept} ne sont pas parmi {dice}.",
  "refusal.boxNotDue": "La case {box} doit attendre : {first} vient avant.",
  "refusal.jokerGoesElsewhere":
    "Avec la règle du joker, {dice} ne peut pas aller en {box}. Permis : {boxes}.",
  "refusal.boxNotAllowed":
    "Les règles ne permettent pas de mettre {dice} en {box} sur cette feuille.",
  "refusal.otherPoints": "{dice} donne {points} en {box}, pas {given}.",
  "refusal.noSuchPoints": "Aucun lancer ne donne {points} en {box} sur cette feuille.",
  "refusal.otherPay": "Sur cette feuille, {points} en {box} vaut {pays}, pas {paid}.",
  "refusal.payNeeded":
    "{points} en {box} peut valoir {pays}. Donne ce que cela a rapporté, ou les dés.",
  "refusal.diceNeeded": "{points} en {box} ne dit pas tout ce qui compte ensuite. Donne les dés.",
  "refusal.boxNeededForLives": "Un zéro met fin à ce jeu, il faut donc la case de chaque tour.",
  "refusal.noSuchTurnPay": "Aucun tour ne rapporte {paid} sur cette feuille.",
  "refusal.bonusUnknown":
    "Un tour précédent de ce joueur n’a pas de case, on ne peut donc pas calculer ce bonus.",

  // Aims that cannot be played for
  "refusal.totalUnknown": "Le total de {name} n’est pas connu.",
  "refusal.boxesUnknown": "Certains tours de {name} n’ont que des points, sans case.",

  // Records
  "refusal.noGame": "Il ne contient aucune partie.",
  "refusal.notText":
    "Ce n’est pas une ligne d’un relevé de partie. Choisis un fichier texte en UTF-8.",
  "refusal.recordVersion": "La page lit les relevés jusqu’à la version {newest}, pas la {version}.",
  "refusal.headingTwice":
    "Cette partie a deux lignes « {heading}: » différentes. N’en garde qu’une.",
  "refusal.headingValue": "« {heading}: » ne peut pas valoir {text}.",
  "refusal.rulesNotOffered": "Ce site ne propose pas les règles {rules}.",
  "refusal.formatNotOffered":
    "La page tient des parties seules, pas {text}. Utilise yahtzee match.",
  "refusal.matchOfOne": "Un match demande au moins deux joueurs.",
  "refusal.targetMissing": "La partie vise un objectif, mais n’en donne pas.",
  "refusal.notAPlayer": "{name} ne fait pas partie des joueurs.",
  "refusal.nameNeeded": "La partie a plusieurs joueurs, il faut donc un nom sur cette ligne.",
  "refusal.playersNeeded":
    "Les lignes précédentes ne nomment personne. Ajoute au-dessus une ligne « players: ».",
  "refusal.cardTooLate": "Un joueur n’a qu’une feuille de départ, avant le premier tour.",
  "refusal.cardSpelling": "La page lit une feuille de départ écrite ainsi : card ones=3 fours=12.",
  "refusal.notATurn": "La page ne peut pas lire {text} comme un tour.",
  "refusal.notABox": "{text} n’est aucune des cases : {ids}.",
  "refusal.notDice": "{text} se trouve parmi les dés.",
  "refusal.nothingKept": "Il manque les dés après « keep ». Écris-les, ou mets « keep none ».",
  "refusal.pointsMissing": "La case {box} n’a ni dés ni points.",
  "refusal.resigns": "La page ne connaît pas l’abandon. Donne le total, comme dans total=120.",
};
