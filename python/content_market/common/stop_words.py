"""The words of each language that carry no subject."""

from functools import cache

import stopwordsiso

_ENGLISH = """
a about above across after again against ago all almost along already also although always am among
an and another any anyone anything are aren't around as at away be because been before being below
between both but by came can can't cannot come comes could couldn't did didn't do does doesn't doing
don't done dont down during each either else enough etc even ever every everyone everything few for
from further get gets getting go goes going gonna got had hadn't has hasn't have haven't having he
he'd he'll her here hers herself him himself his how however i i'd i'll i'm i've if im in including
instead into is isn't it it'll its itself just last least less let like made make makes making many
may maybe me might more most much must my myself neither never next no nor not nothing now of off
often oh ok okay on once one only onto or other others our ours ourselves out over own per please
quite rather really said same say says she she'd she'll should shouldn't since so some someone
something soon still such than that the their theirs them themselves then there these they they'd
they'll they're they've thing things this those though through throughout to too toward towards
under until up upon us very want was wasn't way we we'd we'll we're we've well were weren't what
when where whether which while who whom whose why will with within without won't would wouldn't yeah
yes yet you you'd you'll you're you've your yours yourself
"""
_PLATFORM = "amp lol qt rt via"
STOP_WORDS = frozenset(f"{_ENGLISH} {_PLATFORM}".split())

# For these languages Stopwords ISO also lists subjects, such as "war", "state" and "Russia".
OWN_LISTS = {
    "de": """aber alle als also am an auch auf aus bei beim bin bis da damit dann das dass dem den
        denn der des die diese diesem diesen dieser dieses doch du durch ein eine einem einen einer
        eines er es für gegen gibt habe haben hat hatte heute hier ich ihr ihre im immer in ist ja
        jetzt kann kein keine können mal man mehr mich mir mit muss nach nicht noch nun nur oder
        ohne schon sehr sein seine seit sich sie sind so um und uns unter viel vom von vor war waren
        warum was weil wenn wer werden wie wieder wir wird wurde zu zum zur über""",
    "es": """a ahora al algo ante antes aquí así cada como con contra cuando cómo de del desde
        después donde el ella ellos en entre era es esa ese eso esta estamos estas este esto estos
        estoy está están fue ha hace han hasta hay he hoy la las le les lo los mas me mi mis mucho
        muy más nada ni no nos nuestra nuestro nuestros otra otro para pero por porque puede que
        quien qué se sea ser si sin sobre solo son su sus sí también tan te tiene toda todas todo
        todos tras tu un una uno unos va vía ya yo él""",
    "fr": """a alors après au aujourd'hui aussi aux avec avoir bien c'est car ce cela ces cet cette
        comme contre d'un d'une dans de depuis des donc du elle elles en encore entre est et faire
        fait faut il ils j'ai je la le les leur leurs lui ma mais me mes moi mon même n'est ne ni
        nos notre nous on ont ou où par pas peut plus pour qu'il quand que qui sa sans se ses si son
        sont sous suis sur tous tout toute toutes très tu un une votre vous ça été être""",
    "it": """a ad agli ai al all alla alle anche ancora c'è che chi ci come con cosa così cui da dal
        dalla degli dei del della delle dello di dopo dove ed era essere fa gli ha hanno ho il in io
        la le lo loro ma me mi mia mio molto ne negli nei nel nella nelle no noi non oggi ogni ora
        per perché più poi quando quello questa questo se sempre senza si sia siamo solo sono sta su
        sua sui sul sulla suo ti tra tutte tutti tutto un una uno vi""",
    "nl": """aan al als ben bij dan dat de deze die dit door dus een en er geen had heb hebben heeft
        het hier hij hoe hun ik in is je kan kunnen maar me meer met mij mijn moet na naar niet nog
        nu of om onder ons onze ook op over te tegen toch tot uit van veel voor want was wat we wel
        werd wie wij wil worden wordt zal ze zich zij zijn zo zou""",
    "pt": """a agora ainda ao aos aqui as até com como contra da das de depois do dos ela ele eles
        em entre era essa esse esta este estou está estão eu foi hoje há isso já mais mas me mesmo
        meu minha muito na nas nem no nos nossa nosso num não nós os ou para pela pelo por porque
        pra pro quando que quem se sem ser seu seus sobre sua são só também te tem ter toda todo
        todos tudo tá um uma vai você""",
    "ru": """без более будет будут бы был была были было быть вам вас ведь во вот все всего всех всё
        вы где да даже для до его ее ей если есть еще ещё её же за здесь из или им их как какой
        когда которая которые который кто ли либо между меня мне мой может можно мы на над надо нам
        нас наш наши не него нет ни них но ну об он она они оно от очень по под пока после потому
        почему при про просто сам свой свои себе себя сегодня сейчас со так также такой там тебе
        тебя тем теперь то того тоже только том тот тут ты уже хотя чем через что чтобы эта эти это
        этого этой этом этот""",
}
# Stop words above that are English subjects too, and so are no sign of another language.
ENGLISH_SUBJECTS = frozenset(
    {"ad", "ai", "ben", "bin", "car", "dan", "die", "door", "ed", "era", "hay", "man", "met", "mon"}
    | {"pro", "plus", "pour", "sea", "sin", "solo", "son", "tan", "tout", "van", "war"}
)
# What Stopwords ISO lacks: everyday forms, traditional characters, and pieces of verb endings.
_MORE = {
    "ar": "أن إن إلى الى أو التي الذي هذا هذه على عن مع لا ما هو هي يا اللي",
    "hi": "हम मैं तुम भी तो क्या क्यों अब आज गई गए रहा रही रहे हूं हूँ होगा लिए",
    "ja": """あっ あります ありま いた いま から ください けど した しま しない して じゃ
        ている ていた でし でしょう ない なり ました ましょう ません れた れて 今日""",
    "tl": "ba daw eh kasi kay kayo lang mag mo nag naman nang nga pa pag po rin sana wala yan yung",
    "th": "ครับ ค่ะ คะ นะ แล้ว วันนี้ คือ ยัง มาก กัน",
    "zh": """這 這個 這些 這樣 這是 那個 們 我們 你們 他們 她們 與 為 為了 為什麼 因為 什麼 怎麼
        沒 沒有 還 還是 還有 會 對 對於 從 讓 說 個 來 後 時 於 並 並且 將 嗎 過 裡 給 當 卻
        雖然 關於 已經 現在 应该 應該 没有 已经 现在 今天 都在 很 的是""",
}


@cache
def other_languages() -> dict[str, frozenset[str]]:
    """The stop words of each language but English."""
    listed = {name: stopwordsiso.stopwords(name) for name in sorted(stopwordsiso.langs() - {"en"})}
    listed |= {name: set(words.split()) for name, words in OWN_LISTS.items()}
    return {
        name: frozenset({*words, *_MORE.get(name, "").split()}) for name, words in listed.items()
    }
