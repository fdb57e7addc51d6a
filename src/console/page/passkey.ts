const PROBLEMS: Readonly<Record<string, string>> = {
  NotAllowedError:
    'No passkey was used, so nothing was changed. It was cancelled, took too long, or is on another device.',
  InvalidStateError: 'This device has a passkey for you already.',
  SecurityError: 'Passkeys do not work at this address. Open the console by the link on the card.',
};

/** Has the browser make or use a passkey, and returns its answer as JSON. Throws an error whose message is for the person. */
export async function askPasskey(
  how: 'create' | 'get',
  options: PublicKeyCredentialCreationOptionsJSON & PublicKeyCredentialRequestOptionsJSON,
): Promise<object> {
  try {
    const credential = await (how === 'create'
      ? navigator.credentials.create({ publicKey: PublicKeyCredential.parseCreationOptionsFromJSON(options) })
      : navigator.credentials.get({ publicKey: PublicKeyCredential.parseRequestOptionsFromJSON(options) }));
    return (credential as PublicKeyCredential).toJSON();
  } catch (cause) {
    throw new Error(
      PROBLEMS[(cause as Error).name] ?? 'This browser cannot use passkeys. Update it, or use another.',
      { cause },
    );
  }
}
