/** Options as the command line spells them. */

export function flagName(key: string): string {
  return `--${key.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
}

export function flagWords(options: object): string[] {
  return Object.entries(options as Record<string, boolean | string | string[] | undefined>).flatMap(
    ([key, value]) => {
      if (typeof value === "boolean") return [flagName(value ? key : `no-${key}`)];
      return [value ?? []].flat().flatMap((one) => [flagName(key), one]);
    },
  );
}
