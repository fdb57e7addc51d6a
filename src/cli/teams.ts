import { writeFile } from 'node:fs/promises';
import { appPackage } from '../chat/teams/app-package.ts';
import { closeTargets } from '../config/load.ts';
import { Complaint } from '../value/complaint.ts';
import { readConfig } from './config.ts';

export interface PackageOptions {
  readonly out: string;
  readonly website?: string;
}

export async function writePackage(
  file: string,
  version: string,
  { out, website }: PackageOptions,
): Promise<void> {
  if (website !== undefined && !(website.startsWith('https://') && URL.canParse(website)))
    throw new Complaint(
      'Teams takes only a full https address for --website, as in https://wiki.example/countersign.',
    );
  const config = await readConfig(file);
  await closeTargets(config);
  if (!config.teams)
    throw new Complaint(`${file} has no teams block. Add one with appId, tenantId and appSecret.`);
  const { appId } = config.teams;
  // The manifest must name a website. For want of one, it names the app's own page in Teams.
  const zip = await appPackage({
    appId,
    version,
    website: website ?? `https://teams.microsoft.com/l/app/${appId}`,
  });
  await writeFile(out, zip).catch(({ code }: NodeJS.ErrnoException) => {
    throw new Complaint(
      `Cannot write ${out} (${code}). Name a file in a folder that you may write to with --out.`,
    );
  });
  console.log(`Wrote ${out}. Upload it in the Teams admin center, under Teams apps, Manage apps.`);
}
