import { assertEquals, assertMatch } from "@std/assert";
import { readClassList } from "./class_list.ts";
import { planFor } from "./plan.ts";

/** The plan for the last list, once the earlier ones have been enrolled. */
function planAfter(...lists) {
  const known = new Map();
  let plan;
  for (const list of lists) {
    if (typeof list !== "string") known.set(list.login, list);
    else plan = planFor(readClassList(list), [...known.values()], (it) => it === "Builder");
    for (const it of plan?.students ?? []) known.set(it.login, { ...it, hasArea: true });
  }
  return plan;
}

/** Those who are new are marked with +. */
function logins(...lists) {
  return planAfter(...lists).students.map(({ login, known }) => (known ? "" : "+") + login).join(
    " ",
  );
}

Deno.test("a login is a first name, or both names with a hyphen, and never has an initial glued on", () => {
  assertEquals(logins("Ana López, Ana Silva, Ben Ng"), "+Ana-Lopez +Ana-Silva +Ben");
  assertEquals(logins("Ana López", "Ana Silva"), "+Ana-Silva");
  assertEquals(logins("Name,ID\nCy Day,1\nCy Day,2"), "+Cy-Day +Cy-Day2");
  assertEquals(
    logins('"Kit Ash, Jr.", J. Robert Ng, Ms Hale, Builder, You'),
    "+Kit +Robert +Hale +Builder2 +You2",
  );
  assertEquals(logins("Name,Username,Known as\nA Lopez,al@x,\nB Berg,123,Benny"), "+al +Benny");
});

Deno.test("logins have only letters that any keyboard has", () => {
  assertEquals(
    logins("Søren, Łukasz, Đức, Þóra, Çağrı, Weiß, Ｍａｘ, D’Arcy, Юлия, Νίκος, 王伟, مريم"),
    "+Soren +Lukasz +Duc +Thora +Cagri +Weiss +Max +DArcy +Yuliya +Nikos +Student +Student2",
  );
  assertEquals(logins("Name,Email\n王伟,wei.wang@x"), "+wei.wang");
});

Deno.test("a changed list adds only those who are new", () => {
  assertEquals(logins("Zoë O'Brien", "Zoe Adams\nZOE O’BRIEN"), "+Zoe-Adams Zoe");
  assertEquals(logins("Will Turner", "Will Smith"), "+Will-Smith");
  assertEquals(logins("王伟, 李娜", "李娜, 张三, 王伟"), "Student2 +Student3 Student");
  assertEquals(logins("Ana Lopez", "Name,ID,Username\nAna Lopez,7,al"), "Ana");
  assertEquals(logins("James Thomas", "Thomas James"), "+Thomas");
});

Deno.test("an ID tells namesakes apart, and follows a change of name", () => {
  assertEquals(logins("Name,ID\nCy Day,01", "Name,ID\nCy Day,2\nCy Day,1"), "+Cy-Day Cy");
  assertEquals(logins("Name,ID\nCy Day,1", "Name,ID\nCy Day,2"), "+Cy-Day");
  assertEquals(logins("Name,ID\nCy Day,1", "Name,ID\nCy Knight,1"), "Cy");
});

Deno.test("IDs that only number the rows, or are another system's, make nobody twice", () => {
  const first = "ID,Name\n1,Ben Ng\n2,Cy Day";
  assertEquals(logins(first, "ID,Name\n1,Ben Ng\n2,Bo Day\n3,Cy Day"), "Ben +Bo Cy");
  assertEquals(logins(first, "ID,Name\nU8,Ben Ng\nU9,Cy Day"), "Ben Cy");
  assertEquals(logins(first, "Email,Name\nb@x,Ben Ng"), "Ben");
  assertEquals(logins(first, "ID,Name\n1,Di Fox\n2,Ed Ray"), "+Di +Ed");
});

Deno.test("a list that says less of a student takes nothing away", () => {
  const [{ fullName, id }] = planAfter("Name,ID\nAna Lopez,7", "ana").students;
  assertEquals([fullName, id], ["Ana Lopez", "7"]);
});

Deno.test("a player with no full name is never taken for a student without a word", () => {
  assertEquals(logins({ login: "Ana", hasArea: false }, "Ana Lopez"), "+Ana-Lopez");
  assertEquals(logins({ login: "Ana", hasArea: false }, "Ana"), "Ana");
  const old = { login: "AnaL", hasArea: true };
  const { students, skipped } = planAfter(old, "Ana Lopez, Ben Ng");
  assertEquals(students.map(({ login }) => login), ["Ben"]);
  assertMatch(skipped[0], /If so: enrol Ana Lopez as AnaL\. If not: enrol Ana Lopez as Ana$/);
  assertEquals(logins(old, "Ana Lopez as AnaL", "Ana Lopez"), "AnaL");
  assertEquals(logins(old, "Ana Lopez as Ana"), "+Ana");
});

Deno.test("a student whose full name was lost is not enrolled again under a shorter login", () => {
  const { students, skipped } = planAfter({ login: "Ben-Okafor", hasArea: true }, "Ben Okafor");
  assertEquals(students, []);
  assertMatch(skipped[0], /this may be Ben-Okafor.* enrol Ben Okafor as Ben-Okafor\./);
});

Deno.test("a name that may be a correction is asked about, unless an ID or the list says", () => {
  for (const name of ["Ana Lopes", "Anna Lopez", "Ana Maria Lopez", "Ana Lopez-Ruiz"]) {
    const { students, skipped } = planAfter("Ana Lopez, Ben Ng", `${name}, Ben Ng`);
    assertEquals(students.map(({ login }) => login), ["Ben"]);
    const [, ifSo, ifNot] = /may be Ana, .* If so: enrol (.*)\. If not: enrol (.*)/.exec(
      skipped[0],
    );
    assertEquals(logins("Ana Lopez", ifSo, name), "Ana");
    assertMatch(logins("Ana Lopez", ifNot), /^\+An/);
  }
  assertEquals(logins("Ana Lopez", "Ana Lopez, Ana Lopes"), "Ana +Ana-Lopes");
  assertEquals(logins("Name,ID\nAna Lopez,1", "Name,ID\nAna Lopes,2"), "+Ana-Lopes");
  assertEquals(logins("Ben Ng, Kid1 Day", "Ben Wu, Kid2 Day"), "+Ben-Wu +Kid2");
});
