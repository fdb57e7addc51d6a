import { ConfigPath, type Mistake } from '../../core/value/config-path.ts';
import { isJsonObject, type Json, type JsonObject } from '../../core/value/json.ts';
import type { ConfigFiles } from '../config-files.ts';
import { text } from '../fields.ts';
import type { DeclaredEntries, MistakeList } from '../mistake-list.ts';
import { ConnectorTarget } from './connector-target.ts';
import { type Connector, connectorFile, readConnector, whyNoConnector } from './connector.ts';

/** The targets that name a connector. */
export type ConnectorTargets = DeclaredEntries<ConnectorTarget>;

/** The entries of a file's `targets` that name a connector. */
export function connectorEntries(root: Json): [string, JsonObject][] {
  const targets = isJsonObject(root) && isJsonObject(root.targets) ? root.targets : {};
  return Object.entries(targets).filter(
    (pair): pair is [string, JsonObject] => isJsonObject(pair[1]) && 'connector' in pair[1],
  );
}

export async function readConnectorTargets(
  files: ConfigFiles,
  mistakeList: MistakeList,
): Promise<ConnectorTargets> {
  const connectors = new Map<string, Connector>();
  const targets = new Map<string, ConnectorTarget | undefined>();
  for (const [name, entry] of connectorEntries(files.root)) {
    const [configPath, folder] = [new ConfigPath(['targets', name]), files.folderOf('targets', name)];
    targets.set(name, undefined);
    const file = mistakeList.attempt(() => {
      const reference = configPath.at('connector').parse(text, entry.connector);
      const cause = whyNoConnector(reference, folder);
      return cause ? configPath.at('connector').fail(cause) : connectorFile(reference, folder);
    });
    if (file === undefined) continue;
    const connector = connectors.get(file) ?? (await readConnector(file));
    connectors.set(file, connector);
    files.addConnector(connector.document);
    targets.set(
      name,
      mistakeList.attempt(() => new ConnectorTarget(connector, entry, folder, configPath)),
    );
  }
  return targets;
}

/** Moves a mistake in a part of a tool that the config did not write to the connector's file, which did. */
export function tracedToConnector(mistake: Mistake, root: JsonObject, targets: ConnectorTargets): Mistake {
  const [section, name = '', ...within] = mistake.path;
  const tool = section === 'tools' && isJsonObject(root.tools) ? root.tools[name] : undefined;
  const [key] = within;
  if (!isJsonObject(tool) || key === undefined || key in tool) return mistake;
  const { target, use } = tool;
  const connector = typeof target === 'string' ? targets.get(target) : undefined;
  return connector && typeof use === 'string'
    ? { ...mistake, path: connector.pathInTool(use, within) }
    : mistake;
}
