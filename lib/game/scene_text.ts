// A command is one line, so a scene's line breaks are typed as \n, and a backslash as \\.

export function parseScene(typed: string): string {
  return typed.replace(/\\([n\\])/g, (_, escaped) => escaped === "n" ? "\n" : "\\");
}

export function formatScene(scene: string): string {
  return scene.replace(/[\n\\]/g, (character) => character === "\n" ? "\\n" : "\\\\");
}
