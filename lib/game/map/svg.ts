import type { Atlas } from "../view.ts";
import { chartAll, type Place } from "./chart.ts";
import { BOX, CELL, centreOf, type Line, linesOf, nameLines } from "./figure.ts";
import { fit } from "./label.ts";
import { boundsOf, layOut } from "./layout.ts";
import type { Caption } from "./lettering.ts";
import { RegionLooks } from "./regions.ts";

const LINE_HEIGHT = 13;
const KEY = "A line leaves a room on the side of its compass exit. Dashed: another kind of exit. " +
  "Arrow: no way back.";

const STYLE = `<style>
text { font: 12px Helvetica, Arial, sans-serif; fill: #1f2430 }
path { fill: none; stroke: #566073; stroke-width: 1.4 }
.room rect { stroke: #39414f; stroke-width: 1.2 }
.room text { text-anchor: middle }
.room .id { font-size: 8px; fill: #566073; text-anchor: end }
.dashed { stroke: #a4501b; stroke-dasharray: 5 3 }
.arrow { marker-end: url(#arrow) }
.caption { font-size: 10px; fill: #8a3f10; stroke: #fdfcf8; stroke-width: 3; paint-order: stroke }
</style>
<marker id="arrow" viewBox="0 0 10 10" refX="9" refY="5" markerWidth="7" markerHeight="7" orient="auto">
<polygon points="0,0 10,5 0,10" fill="#39414f"/>
</marker>`;

/** Draws the given rooms, connected or not, as the lines of an SVG file. */
export function* drawSvg(atlas: Atlas, rooms: Iterable<number>): Iterable<string> {
  const chart = chartAll(atlas, rooms);
  layOut(chart, "thorough");
  const { columns, rows } = boundsOf(chart.places);
  const [left, top] = [-CELL.width, -CELL.height];
  const [width, height] = [Math.max(columns + 1, 4) * CELL.width, (rows + 1) * CELL.height];
  const size = `width="${width}" height="${height}"`;
  yield `<svg xmlns="http://www.w3.org/2000/svg" ${size} viewBox="${left} ${top} ${width} ${height}">`;
  yield* STYLE.split("\n");
  yield `<rect x="${left}" y="${top}" ${size} fill="#fdfcf8"/>`;
  yield `<text x="${left + 16}" y="${top + 24}">${KEY}</text>`;
  const captions: Caption[] = [];
  for (const line of linesOf(chart, ({ id, name }) => `${fit(name, 16)} #${id}`)) {
    yield drawLine(line);
    captions.push(...line.captions);
  }
  const looks = new RegionLooks();
  for (const place of chart.places) yield drawRoom(place, looks);
  for (const caption of captions) yield drawCaption(caption);
  yield "</svg>";
}

function drawLine({ path, dashed, arrow }: Line): string {
  const classes = `${dashed ? "dashed" : ""} ${arrow ? "arrow" : ""}`.trim();
  return `<path${classes && ` class="${classes}"`} d="${path}"/>`;
}

function drawCaption({ x, y, anchor, text }: Caption): string {
  return `<text class="caption" x="${x}" y="${y}" text-anchor="${anchor}">${escape(text)}</text>`;
}

function drawRoom(place: Place, looks: RegionLooks): string {
  const { x, y } = centreOf(place);
  const region = place.site?.region;
  const fill = region ? `hsl(${looks.of(region).hue}, 65%, 88%)` : "#eef1f6";
  const title = fit(place.name, 200);
  const name = nameLines(place).map((line, row, { length }) =>
    `<text x="${x}" y="${y + 4 + LINE_HEIGHT * (row - (length - 1) / 2)}">${escape(line)}</text>`
  );
  return `<g class="room" id="room-${place.id}"><title>${escape(title)}</title>` +
    `<rect x="${x - BOX.width / 2}" y="${y - BOX.height / 2}" width="${BOX.width}" ` +
    `height="${BOX.height}" rx="7" fill="${fill}"/>${name.join("")}` +
    `<text class="id" x="${x + BOX.width / 2 - 4}" y="${
      y + BOX.height / 2 - 3
    }">${place.id}</text></g>`;
}

/** Text for XML, which cannot hold control characters or non-characters in any form. */
function escape(text: string): string {
  return text.replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, "\ufffd")
    .replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}
