import { z } from 'zod';
import type { Identified } from './records.ts';
import { register } from './register.ts';
import { Sample, type SampleOptions } from './sample.ts';

const fields = z.object({ name: z.string(), taxId: z.string(), externalRef: z.string().optional() });

export type Supplier = Identified & z.infer<typeof fields>;
export type Erp = Sample<Supplier>;

const erp = register({ collection: 'suppliers', idPrefix: 'sup', fields, indexed: ['taxId', 'externalRef'] });

/** It starts empty and honours neither If-Match nor Idempotency-Key, but a supplier can be found by a marker. */
export function startErp(options: SampleOptions<Supplier> = {}): Promise<Erp> {
  return new Sample(erp, options).start();
}
