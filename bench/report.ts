import { hardware, versions } from './machine.ts';
import type { Figure } from './scenario.ts';
import { rounded } from './statistics.ts';

export interface Result {
  readonly scenario: string;
  readonly method: string;
  readonly figures: readonly Figure[];
}

export interface Report {
  readonly scale: number;
  /** Over the minute before the run. Above zero, something else was using the machine. */
  readonly loadAverage: number;
  readonly results: readonly Result[];
}

function isMet({ value, goal }: Figure): boolean | undefined {
  return goal && ('atLeast' in goal ? value >= goal.atLeast : value <= goal.atMost);
}

export function asJson({ results, ...run }: Report): string {
  const judged = results.map((result) => ({
    ...result,
    figures: result.figures.map((figure) => ({ ...figure, met: isMet(figure) })),
  }));
  return JSON.stringify({ hardware, versions, ...run, results: judged }, null, 2);
}

function cells(figure: Figure): string[] {
  const { measure, value, unit, goal, detail = '' } = figure;
  const bound = goal && ('atLeast' in goal ? `≥ ${goal.atLeast}` : `≤ ${goal.atMost}`);
  return [
    measure,
    `${rounded(value)} ${unit}`,
    bound ? `${bound}: ${isMet(figure) ? 'met' : 'MISSED'}` : '',
    detail,
  ];
}

/** Markdown that also reads well in a terminal. */
export function asText({ scale, loadAverage, results }: Report): string {
  const head = ['Measure', 'Measured', 'Goal', 'Detail'];
  const rows = results.flatMap(({ figures }) => figures.map(cells));
  const widths = head.map((title, column) =>
    Math.max(title.length, ...rows.map((row) => row[column]!.length)),
  );
  const line = (row: string[]) =>
    `| ${row.map((cell, column) => cell.padEnd(widths[column]!)).join(' | ')} |`;
  const software = Object.entries(versions).map((entry) => entry.join(' '));
  return [
    ...[head, widths.map((width) => '-'.repeat(width)), ...rows].map(line),
    '',
    ...results.map(({ scenario, method }) => `- \`${scenario}\`: ${method}.`),
    '',
    `${hardware}; load average ${loadAverage.toFixed(2)} before the run.`,
    `${software.join(', ')}.`,
    'Every operation wrote exactly once, with fsync and synchronous_commit on.',
    ...(scale === 1 ? [] : [`Sizes were scaled by ${scale}. The goals are for the full sizes.`]),
  ].join('\n');
}
