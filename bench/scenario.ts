/** One line of the table. */
export interface Figure {
  readonly measure: string;
  readonly value: number;
  readonly unit: string;
  readonly goal?: { readonly atLeast: number } | { readonly atMost: number };
  /** What the value was worked out from. */
  readonly detail?: string;
}

export interface Run {
  /** A count at this run's `--scale`. */
  sized(this: void, count: number): number;
}

export interface Scenario {
  /** States the sizes, the warm-up and the repeats. It is printed with the figures. */
  method(run: Run): string;
  measure(run: Run): Promise<Figure[]>;
}
