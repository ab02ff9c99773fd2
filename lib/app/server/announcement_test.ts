import { assertEquals } from "@std/assert";
import { announcement } from "./announcement.ts";

const addresses = () => ["192.0.2.1", "198.51.100.1"];
const plain = { number: 4000 };

Deno.test("on 0.0.0.0 the announcement adds what to type for each address", () => {
  assertEquals(announcement({ host: "127.0.0.1", plain }, addresses), [
    "Listening on 127.0.0.1:4000",
  ]);
  assertEquals(announcement({ host: "0.0.0.0", plain }, addresses), [
    "Listening on 0.0.0.0:4000",
    "Others can join with: mugClient 192.0.2.1:4000",
    "Others can join with: mugClient 198.51.100.1:4000",
  ]);
});

Deno.test("behind a proxy, friends are given its address", () => {
  const publicUrl = new URL("https://mug.example");
  assertEquals(announcement({ host: "::1", plain, web: { number: 8080 }, publicUrl }, addresses), [
    "Listening on [::1]:4000",
    "Web client at http://[::1]:8080/",
    "Others can join with: https://mug.example/",
  ]);
});
