export const text = {
  choose: (least: number, most: number, all: number) =>
    least === most
      ? `Choose ${least}.`
      : most === all
        ? least > 1
          ? `Choose at least ${least}.`
          : "Choose all that apply."
        : least > 1
          ? `Choose ${least} to ${most}.`
          : `Choose up to ${most}.`,
};
