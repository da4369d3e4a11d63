import type { Estimate } from "./findings.ts";

// The locale is fixed so that the same findings give the same bytes on every machine.
const formatter = (options: Intl.NumberFormatOptions): ((value: number) => string) => {
  // Made on first use: loading the locale takes longer than some commands do.
  let format: Intl.NumberFormat | undefined;
  return (value) => {
    format ??= new Intl.NumberFormat("en", { signDisplay: "negative", ...options });
    return format.format(value).replace("-", "−");
  };
};

export const bits = formatter({ minimumFractionDigits: 3, maximumFractionDigits: 3 });
export const count = formatter({});
export const roughCount = formatter({ notation: "compact" });
export const percent = formatter({ style: "percent", minimumFractionDigits: 1 });

export const interval = ({ low, high }: Estimate): string => `${bits(low)} to ${bits(high)}`;
export const counted = (amount: number, noun: string): string => `${count(amount)} ${noun}${amount === 1 ? "" : "s"}`;

export const asSize = (bytes: number): string =>
  bytes < 1e6 ? `${(bytes / 1e3).toFixed(1)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
