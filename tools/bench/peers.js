// npm's classifiers, bundled by the benchmark and run in the same Chromium as the page.
// @ts-expect-error: it has no types
import bayes from "bayes";
// @ts-expect-error: nor has this
import wink from "wink-naive-bayes-text-classifier";

/** @param {string} text */
const words = (text) => text.toLowerCase().match(/[a-z0-9]+(?:['’][a-z0-9]+)*/g) ?? [];

/**
 * Each trains, and returns a function from a text to its class.
 * @type {Record<string, (texts: string[], labels: string[]) => Promise<(text: string) => unknown>>}
 */
const TRAINERS = {
  async bayes(texts, labels) {
    const model = bayes({ tokenizer: words });
    for (const [i, text] of texts.entries()) await model.learn(text, labels[i]);
    return (text) => model.categorize(text);
  },
  async "wink-naive-bayes-text-classifier"(texts, labels) {
    const model = wink();
    for (const [i, text] of texts.entries()) model.learn(words(text), labels[i]);
    model.consolidate();
    return (text) => model.predict(words(text));
  },
};

/**
 * Seconds to train and score every row, from scoring one row in every `step`; and those rows' classes.
 * @param {string} name
 * @param {string[]} texts
 * @param {string[]} labels
 * @param {number} step
 */
async function trainAndScore(name, texts, labels, step) {
  const start = performance.now();
  const predict = await TRAINERS[name](texts, labels);
  const trained = performance.now();
  const classes = [];
  for (let i = 0; i < texts.length; i += step) classes.push(await predict(texts[i]));
  return [(trained - start + step * (performance.now() - trained)) / 1000, classes];
}

Object.assign(globalThis, { trainAndScore });
