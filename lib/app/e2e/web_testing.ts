import { Server } from "./server_testing.ts";

/** The hall on free ports, with no save. */
export function startHall(...args: string[]): Promise<Server> {
  return Server.start(".", ["--world", "hall", "--save", "/dev/null", "--web", "0", ...args]);
}

/** Where a server said that its page is. */
export function pageOf({ announcement }: Server): URL {
  return new URL(/^Web client at (.*)$/m.exec(announcement)?.[1] ?? "");
}
