import { assertEquals } from "@std/assert";
import { announcesDeath, commandsIn, endingOf, scoreIn, withoutPrompt } from "./wording.ts";

Deno.test("an ending is a death, a win, or neither", () => {
  const endings = {
    "The dragon is dead.\n*** You have won ***": "win",
    "Well done.\nYour score is 80 (total of 80 points), in 9 moves.": "win",
    "The ogre is dead. You scored 7 out of a possible 7.": "win",
    "*** You have died ***\nYou scored 7 out of a possible 7.": "death",
    "You are dead. You scored 7 out of a possible 70.": "death",
    "*** You have lost ***\nYou scored 2 out of a possible 2.": "other",
    'The note reads: "You win."\nThanks for playing.': "win",
    "If you win the toss, call again.\nThanks for playing.": "other",
    "Your aunt has died.\n*** The End ***": "other",
  };
  for (const [text, ending] of Object.entries(endings)) assertEquals(endingOf(text), ending, text);
});

Deno.test("a chapter heading is no death, and nor is somebody else's", () => {
  assertEquals(announcesDeath("*** Chapter Two ***\nThe king has died."), false);
  assertEquals(announcesDeath("   ****  You have died  ****"), true);
});

Deno.test("the prompt goes, and a question stays", () => {
  assertEquals(withoutPrompt("Taken.\n\n>", ">"), "Taken.\n\n");
  assertEquals(withoutPrompt("Taken.\n[Yard]> ", "[Hall]>"), "Taken.\n");
  assertEquals(withoutPrompt("Taken.\nWhat now? ", "What now?"), "Taken.\n");
  assertEquals(withoutPrompt("Please answer yes or no.> ", ">"), "Please answer yes or no.");
  assertEquals(withoutPrompt("Choose 1 or 2 >> ", ""), "Choose 1 or 2 ");
});

Deno.test("the score is read from either style of status line", () => {
  const lines = [" Hall   Score: -3  Moves: 9", " Hall     12/40", " Hall   Time: 9:05 am"];
  assertEquals(lines.map(scoreIn), ["-3", "12", undefined]);
});

Deno.test("a chain is split into commands, but not a name, speech or an order", () => {
  const chains = {
    "n. n.e": ["n", "n", "e"],
    "take lamp, then go n. Drop it and then wait.": ["take lamp", "go n", "Drop it", "wait"],
    "show card to Mr. Grey. w": ["show card to Mr. Grey", "w"],
    'e. say "stop. now"': ["e", 'say "stop. now"'],
    "robot, go east. take box": ["robot, go east. take box"],
    "turn dial to 3.5": ["turn dial to 3.5"],
    "look.": ["look."],
  };
  for (const [line, commands] of Object.entries(chains)) assertEquals(commandsIn(line), commands);
});
