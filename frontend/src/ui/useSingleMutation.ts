import { type UseMutationOptions, useMutation } from "@tanstack/react-query";
import { useRef } from "react";

/** By the second click of a double click, another button may lie under the pointer. */
export function ignoreRepeatedClicks() {
  const ignore = (click: MouseEvent) => {
    if (click.detail <= 1) return removeEventListener("click", ignore, true);
    click.preventDefault();
    click.stopPropagation();
  };
  addEventListener("click", ignore, true);
}

/** `useMutation` for what must not happen twice, on a double click or a repeated Enter. */
export function useSingleMutation<Data, Input = void>(
  options: UseMutationOptions<Data, Error, Input>,
) {
  const { mutate, isPending, error } = useMutation(options);
  // `isPending` disables a button only at the next render.
  const underWay = useRef(false);
  const mutateOnce = (input: Input) => {
    if (underWay.current) return;
    underWay.current = true;
    ignoreRepeatedClicks();
    mutate(input, {
      onSettled: () => {
        underWay.current = false;
      },
    });
  };
  return { mutate: mutateOnce, isPending, error };
}
