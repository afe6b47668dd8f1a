"""What score cards and players call the boxes and the sums between them.

Each entry lists English names, then German, Swedish, Dutch, French, Norwegian, Danish, Finnish and
Spanish ones. They are written as `boxes.plain` leaves them: lower case, without accents, spaces or
punctuation.
"""

FACES = {
    1: "ones one aces ace einser einer eins einsen ettor enen eenen een as un "
    "enere ettere ykkoset unos",
    2: "twos two deuces zweier zwei zweien tvaor tweeen twee deux toere kakkoset doses",
    3: "threes three treys dreier drei dreien treor drieen drie trois treere kolmoset treses",
    4: "fours four vierer vier fyror vieren quatre firere neloset cuatros",
    5: "fives five funfer fuenfer funf fuenf funfen femmor vijven vijf cinq "
    "femmere viitoset vitoset cincos",
    6: "sixes six sechser sechs sechsen sexor zessen zes seksere kuutoset kutoset seises",
}
FACE_FORMS = ("{}", "{}s", "{}er", "{}ere", "{}or", "{}en", "les{}", "totaldes{}", "totalde{}")
"""Names of an upper box that are made from its number."""

KINDS = {
    "one_pair": "pair 1pair 1p paar einpaar 1paar par ettpar 1par eenpaar paire unepaire "
    "etpar pari yksipari pareja",
    "two_pairs": "twopair 2pairs 2pair 2p zweipaare zweipaar 2paare 2paar tvapar 2par tweepaar "
    "tweeparen deuxpaires doublepaire twopairsamecolour twopairssamecolor twopairssamecolour "
    "2pairsamecolor 2pairsamecolour topar kaksiparia doblepareja dosparejas",
    "three_pairs": "threepair 3pairs 3pair 3p dreipaare 3paare 3paar trepar 3par driepaar "
    "drieparen troispaires "
    "kolmeparia",
    "three_of_a_kind": "3k 3ok 3oak 3kind threekind 3ofakind 3ofkind threeofkind toak trips "
    "dreierpasch 3erpasch dreigleiche drilling tretal triss trelika 3lika "
    "driegelijke 3gelijke driedezelfde 3dezelfde brelan "
    "threedice triple triplet 3x threekinds trelike 3like treens 3ens kolmesamaa kolmoisluku "
    "trio tresiguales",
    "four_of_a_kind": "4k 4ok 4oak 4kind fourkind 4ofakind 4ofkind fourofkind quads "
    "viererpasch 4erpasch viergleiche vierling fyrtal fyralika 4lika "
    "viergelijke 4gelijke vierdezelfde 4dezelfde carre "
    "fourdice quad quadruple 4x firelike 4like fireens 4ens neljasamaa neloisluku "
    "poker poquer cuatroiguales",
    "five_of_a_kind": "fiveofakind 5k 5ok 5oak 5kind fivekind 5ofakind funferpasch fuenferpasch "
    "5erpasch femtal femlika 5lika vijfgelijke 5gelijke vijfdezelfde 5dezelfde "
    "femlike 5like femens 5ens viisisamaa",
    "full_house": "fh fhouse full house volleshaus kak kaak volhuis mainpleine "
    "fullthus fuldthus hytte tayskasi",
    "small_straight": "ss small sm smstraight smstr smallstr sstraight low lowstraight "
    "littlestraight shortstraight kleinestrasse klstrasse litenstege lillastegen litenstraight "
    "kleinestraat petitesuite "
    "sstr lilstraight smlstraight lillestraight lille lav pienisuora "
    "escalerapequena escaleracorta escaleramenor",
    "large_straight": "hs large lg lgstraight lgstr largestr high highstraight bigstraight "
    "longstraight grossestrasse grstrasse storstege storastegen storstraight grotestraat "
    "grandesuite "
    "bstraight bstr "
    "lstraight lrgstraight stor høj isosuora suurisuora escaleragrande escaleralarga escaleramayor",
    "full_straight": "fs fullstege fullstraight vollestrasse vollestraat taysisuora",
    "castle": "villa hus",
    "tower": "turm torn toren tour tarn torni",
    "yahtzee": "y yz yahtzee yahtze yatzee yahzee yahtzy yatzy yatzi yacht maxiyatzy kniffel "
    "topscore yam yams yahtzee5ofakind",
    "chance": "c ch choice chans kans vrijekeus vrijekeuze "
    "sjanse chancen sattuma azar suerte libre oportunidad",
    "four_of_a_colour": "fourofacolor 4ofacolour 4ofacolor 4c 4oc 4oac",
    "straight": "str run escalera strasse stege straat suite",
    "double_generala": "dg doble double generaladoble doblegenerala generala2",
    "colour_house": "fhsc fullhousesamecolour",
    "painted_house": "ph colourhouse colorhouse",
}

HOUSE = "hus"
"""The full house, in a game without a castle."""

EITHER_STRAIGHT = "ls"
"""The low straight to some, and the large straight to others."""

BONUS = "bonus prime bonuspunkte bonuspoints bonuspunten bonuspoang bonuspoeng bonificacion"
"""Alone, one of these is the upper bonus."""

SUMS = {
    "total": "total totals totalscore score sum summe gesamt summa totalt totaal som somme "
    "ialt yhteensa suma",
    "grand total": "grandtotal finalscore finaltotal endsumme gesamtsumme totalsumma slutsumma "
    "eindtotaal totaalgeneraal totaalscore totalgeneral scorefinal "
    "totalsum sluttsum slutsum totalfinal",
    "subtotal": "subtotal subtotals zwischensumme delsumma subtotaal soustotal delsum valisumma",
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

PADDING, COUNTING, WITHOUT, WITH = (
    frozenset(words.split())
    for words in (
        "recorded reported stated given official actual calculated computed overall game player "
        "card scorecard my our the of section part half all final end running cumulative",
        "score scores points pts value result count number num n earned awarded got has",
        "pre before without excl excluding ex no raw",
        "with incl including after plus and",
    )
)
"""Words that a sum's heading may add to its name. The last two kinds go with `bonus`."""
