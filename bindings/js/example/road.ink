// The Road to Harrowmere. The story keeps no score: Wren's mind, in wren.ron, does that.
// A new deed or gift needs only a line here, with a tag that her Taste knows.

EXTERNAL deed(what, tag)   // she sees you do it
EXTERNAL gift(what, tag)   // you give it to her
EXTERNAL send(stimulus)    // any other event, from you to her
EXTERNAL pass(hours)
EXTERNAL refusal(stimulus) // why she would not have it now, or ""
EXTERNAL value(node)
EXTERNAL state(label)
EXTERNAL best(node)        // the deed or gift that most raises a feeling toward you, or ""
EXTERNAL worst(node)       // and the one that most lowers it
EXTERNAL bark()            // what she has to say about a change of heart, or ""

VAR coins = 2

Wren has hired you to get her, and forty pounds of notebooks, to the library at Harrowmere.
-> ford

=== ford ===
At the ford you catch a boy with a snared hare. The warden pays a coin for poachers.
* [Let him go]
    You study the clouds until the splashing has died away.
    ~ deed("let that boy go", "mercy")
* [Take him to the warden]
    He cries for the whole mile. The coin is a good one.
    ~ deed("sold a child for one coin", "cruelty")
    ~ coins++
- -> reaction ->
~ pass(4)
-> abbey

=== abbey ===
Rain drives you into a ruined abbey. The only dry things in it are the psalters.
* [Burn them, and get warm]
    Six centuries go up with a pleasant crackle.
    ~ deed("burned the psalters", "vandalism")
* [Wrap them in your cloak]
    You shiver until the rain stops. The psalters are very comfortable.
    ~ deed("gave your cloak to a heap of books", "care")
- -> reaction ->
~ pass(1)
A pedlar has set up at the crossroads.
-> pedlar

=== pedlar ===
+ {coins > 0} [Buy her an almanac]
    {It is wrong about the tides, and she is delighted to find out how.|"Another," she says. "In case the first one breaks."|She uses this one to sit on.}
    ~ gift("bought me that dreadful almanac", "book")
+ {coins > 0} [Buy her violets]
    {She presses them between two footnotes.|She is running out of footnotes.}
    ~ gift("thought of violets", "flower")
+ {coins > 0} [Buy her a stuffed badger]
    It has one eye. She and the badger regard each other.
    ~ gift("made me carry a dead badger", "trophy")
+ [Walk on]
    ~ pass(1)
    You make camp in sight of the towers.
    -> camp
- ~ coins--
-> reaction -> pedlar

=== camp ===
* (asked) [Ask what she thinks of you]
    ~ temp good = best("Approval")
    ~ temp bad = worst("Approval")
    {
    - good != "" && bad != "": "You {good}," she says. "And you {bad}. I cannot make the two fit on one page."
    - bad != "": "You {bad}," she says. "I have underlined it."
    - else: "You {good}," she says. "I did notice."
    }
+ {asked && worst("Approval") != "" && not forgiven} [Say that you are sorry]
    {refusal("Apology") != "":
        She turns her back. She is {refusal("Apology")}.
    - else:
        -> forgiven ->
    }
* (slept) [Sleep]
    ~ pass(8)
    Morning comes, grey and a good deal calmer.
* {slept} [Walk down to Harrowmere] -> gate
- -> camp

= forgiven
~ send("Apology")
She hears you out. "It stays in the notes," she says, "but in pencil."
-> reaction ->
->->

=== gate ===
{state("Stance"):
- "Cold": At the gate she counts your fee into your hand, to the penny. "You {worst("Approval")}," she says, and goes in.
- "Wary": At the gate she pays you, nods, and is gone among the shelves.
- "Warm": At the gate she pays you double. "Because you {best("Approval")}," she says. "Do not make a speech."
- else: At the gate she does not go in. "There is another library at Ys," she says. "It is a much longer road."
}
-> END

// Her face follows a passing emotion, and her words a lasting change.
=== reaction ===
{value("Anger") > 0.5: {Wren has gone white about the mouth.|Her jaw is still set.}}
~ temp line = bark()
{line != "": "{line}"}
->->
