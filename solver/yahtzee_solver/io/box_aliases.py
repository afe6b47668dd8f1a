"""What score cards and players call the boxes and the sums between them.

Each entry lists English names, then German, Swedish, Dutch and French ones. They are written as
`boxes.plain` leaves them: lower case, without accents, spaces or punctuation.
"""

FACES = {
    1: "ones one aces ace einser einer eins einsen ettor enen eenen een as un",
    2: "twos two deuces zweier zwei zweien tvaor tweeen twee deux",
    3: "threes three treys dreier drei dreien treor drieen drie trois",
    4: "fours four vierer vier fyror vieren quatre",
    5: "fives five funfer fuenfer funf fuenf funfen femmor vijven vijf cinq",
    6: "sixes six sechser sechs sechsen sexor zessen zes",
}
FACE_FORMS = ("{}", "{}s", "{}er", "{}or", "{}en", "les{}", "totaldes{}", "totalde{}")
"""Names of an upper box that are made from its number."""

KINDS = {
    "one_pair": "pair 1pair 1p paar einpaar 1paar par ettpar 1par eenpaar paire unepaire",
    "two_pairs": "twopair 2pairs 2pair 2p zweipaare zweipaar 2paare 2paar tvapar 2par tweepaar "
    "tweeparen deuxpaires doublepaire twopairsamecolour twopairssamecolor twopairssamecolour",
    "three_pairs": "threepair 3pairs 3pair 3p dreipaare 3paare 3paar trepar 3par driepaar "
    "drieparen troispaires",
    "three_of_a_kind": "3k 3ok 3oak 3kind threekind 3ofakind 3ofkind threeofkind toak trips "
    "dreierpasch 3erpasch dreigleiche drilling tretal triss trelika 3lika "
    "driegelijke 3gelijke driedezelfde 3dezelfde brelan",
    "four_of_a_kind": "4k 4ok 4oak 4kind fourkind 4ofakind 4ofkind fourofkind quads "
    "viererpasch 4erpasch viergleiche vierling fyrtal fyralika 4lika "
    "viergelijke 4gelijke vierdezelfde 4dezelfde carre",
    "five_of_a_kind": "fiveofakind 5k 5ok 5oak 5kind fivekind 5ofakind funferpasch fuenferpasch "
    "5erpasch femtal femlika 5lika vijfgelijke 5gelijke vijfdezelfde 5dezelfde",
    "full_house": "fh full house volleshaus kak kaak volhuis mainpleine",
    "small_straight": "ss small sm smstraight smstr smallstr sstraight low lowstraight "
    "littlestraight shortstraight kleinestrasse klstrasse litenstege lillastegen litenstraight "
    "kleinestraat petitesuite",
    "large_straight": "hs large lg lgstraight lgstr largestr high highstraight bigstraight "
    "longstraight grossestrasse grstrasse storstege storastegen storstraight grotestraat "
    "grandesuite",
    "full_straight": "fs fullstege fullstraight vollestrasse vollestraat",
    "castle": "villa hus",
    "tower": "turm torn toren tour",
    "yahtzee": "y yz yahtzee yahtze yatzee yahzee yahtzy yatzy yatzi yacht maxiyatzy kniffel "
    "topscore yam yams yahtzee5ofakind",
    "chance": "c ch choice chans kans vrijekeus vrijekeuze",
    "four_of_a_colour": "fourofacolor 4ofacolour 4ofacolor 4c 4oc 4oac",
    "straight": "str run escalera strasse stege straat suite",
    "double_generala": "dg doble double generaladoble doblegenerala generala2",
    "colour_house": "fhsc fullhousesamecolour",
    "painted_house": "ph colourhouse colorhouse",
}

EITHER_STRAIGHT = "ls"
"""The low straight to some, and the large straight to others."""

BONUS = "bonus prime bonuspunkte bonuspoints bonuspunten bonuspoang"
"""Alone, one of these is the upper bonus."""

SUMS = {
    "total": "total totals totalscore score sum summe gesamt summa totalt totaal som somme",
    "grand total": "grandtotal finalscore finaltotal endsumme gesamtsumme totalsumma slutsumma "
    "eindtotaal totaalgeneraal totaalscore totalgeneral scorefinal",
    "subtotal": "subtotal subtotals zwischensumme delsumma subtotaal soustotal",
    "upper": "upper uppersum uppertotal uppersubtotal upperscore uppersection uppersectiontotal "
    "totalupper subtotalupper totalofuppersection totaluppersection toptotal "
    "obererteil gesamtobererteil summeobererteil summeoben ovresumma "
    "totaalboven totaalbovenstehelft totaalvandebovenstehelft totaaldeel1 "
    "totalsuperieur totalpartiesuperieure total1 totali",
    "lower": "lower lowersum lowertotal lowersubtotal lowerscore lowersection lowersectiontotal "
    "totallower subtotallower totaloflowersection totallowersection bottomtotal "
    "untererteil gesamtuntererteil summeuntererteil summeunten nedresumma "
    "totaalonder totaalonderstehelft totaalvandeonderstehelft totaaldeel2 "
    "totalinferieur totalpartieinferieure total2 totalii",
}

POINTS, PLAYER, GAME, DATE, SUMMARY, ABOUT = map(
    str.split,
    (
        "points point pts score scores scored value result punkte poang punten",
        "player players name playername who spieler spelare namn speler naam joueur nom",
        "game games gameno gamenumber gameid no nr id round spiel runde spel partie",
        "date day datum",
        "average averages avg mean median max min best total totals sum",
        "player players name date time day game games round turn no nr id index row card scorecard "
        "rules note notes comment comments place table sheet page exported printed generated "
        "created box category spieler datum spiel runde spelare namn spel speler naam joueur nom "
        "partie",
    ),
)
"""The headings of a sheet. A word of `ABOUT` begins a remark about the card, not an entry."""
