import { fail } from 'node:assert/strict';
import { builtInAdapters } from '../../../adapters/built-in.ts';
import { ConnectorTarget } from '../../config/connectors/connector-target.ts';
import { connectorFile, readConnector, whyNoConnector } from '../../config/connectors/connector.ts';
import { generic } from '../../config/targets.ts';
import { ConfigPath } from '../../core/value/config-path.ts';
import type { JsonObject } from '../../core/value/json.ts';
import type { Adapter } from '../../tools/adapter.ts';
import type { System } from './harness.ts';

/** The parts of a `System` for one tool of a connector, which is named and given its settings as in a config. */
export async function connectorSystem(
  connector: string,
  settings: JsonObject,
  tool: string,
): Promise<Pick<System, 'adapter' | 'settings' | 'tool'>> {
  const cause = whyNoConnector(connector, '.');
  if (cause) fail(cause);
  const read = await readConnector(connectorFile(connector, '.'));
  const named = new ConnectorTarget(read, settings, '.', new ConfigPath(['settings']));
  const { target, secrets } = named.withSecrets();
  const plain =
    (await builtInAdapters[named.adapter]?.()) ?? fail(`There is no adapter \`${named.adapter}\`.`);
  const adapter: Adapter = { open: (own, context) => named.around(plain.open(own, context), secrets) };
  const own = Object.entries(target).filter(([key]) => !(key in generic.shape));
  return { adapter, settings: Object.fromEntries(own), tool: { use: tool } };
}
