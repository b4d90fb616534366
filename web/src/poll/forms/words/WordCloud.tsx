import { useMemo, useRef } from "preact/hooks";
import { seriesStyle } from "../../../charts/Bars";
import { pollStrings } from "../../../strings/poll";
import { useSize, useThrottled } from "../../../ui/measuring";
import type { Word } from "../../types";
import { layOutCloud } from "./cloudLayout";

const LARGEST_PX = 100;
const SMALLEST_PX = 26;
const REARRANGE_MS = 700;
/** A box shows one word for each of these, so that a phone's words stay readable. */
const AREA_PER_WORD_PX = 3500;

const ruler = document.createElement("canvas").getContext("2d");

function measure(text: string, fontPx: number) {
  if (ruler) ruler.font = `700 ${fontPx}px ${getComputedStyle(document.body).fontFamily}`;
  const width = ruler?.measureText(text).width ?? text.length * fontPx;
  return { width: width + fontPx * 0.35, height: fontPx * 1.12 };
}

/** A word keeps its colour as its rank changes. */
const hash = (text: string) => [...text].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 9973, 7);

/** `words` is sorted, most frequent first. */
export function WordCloud({ words }: { words: Word[] }) {
  const element = useRef<HTMLUListElement>(null);
  const { width, height } = useSize(element);
  const paced = useThrottled(words, REARRANGE_MS);
  const placed = useMemo(() => {
    const shown = paced.slice(0, Math.min(120, (width * height) / AREA_PER_WORD_PX));
    const fontSizes = shown.map(
      ({ count }) => SMALLEST_PX + (LARGEST_PX - SMALLEST_PX) * (count / paced[0].count) ** 0.9,
    );
    const layout = layOutCloud(
      shown.map(({ text }, index) => measure(text, fontSizes[index])),
      (1.2 * width) / height,
    );
    const scale = Math.min(width / layout.width, height / layout.height, height / 4.5 / LARGEST_PX);
    return shown.map((word, index) => ({
      ...word,
      style: {
        ...seriesStyle(hash(word.text)),
        fontSize: `${fontSizes[index] * scale}px`,
        left: `${width / 2 + layout.boxes[index].x * scale}px`,
        top: `${height / 2 + layout.boxes[index].y * scale}px`,
      },
    }));
  }, [paced, width, height]);
  // A word that the host hides goes at once, without waiting for the next arrangement.
  const counts = new Map(words.map(({ text, count }) => [text, count]));
  return (
    <ul ref={element} class="cloud" aria-label={pollStrings.results}>
      {placed
        .filter(({ text }) => counts.has(text))
        .map(({ text, style }) => (
          <li key={text} style={style}>
            <bdi>{text}</bdi>
            <span class="visually-hidden">, {pollStrings.votes(counts.get(text) ?? 0)}</span>
          </li>
        ))}
    </ul>
  );
}
