/** A wide table's folds are megabytes. So the browser keeps them, and the address has their key. */
import { useAnswer } from "../../api/useAnswer";
import { type DraftExperiment, editorLink } from "../api";

const STORE = "folds";
const KEPT_MS = 30 * 86_400_000;

function done<Result>(request: IDBRequest<Result>) {
  return new Promise<Result>((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function openStore() {
  const opening = indexedDB.open(STORE);
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
  return (await done(opening)).transaction(STORE, "readwrite").objectStore(STORE);
}

export async function editorLinkKeepingFolds(spec: DraftExperiment): Promise<string> {
  if (!spec.folds) return editorLink(spec);
  const [store, key] = [await openStore(), Date.now()];
  store.delete(IDBKeyRange.upperBound(key - KEPT_MS));
  await done(store.put(spec.folds, key));
  return editorLink({ ...spec, folds: key });
}

/** The draft's folds: undefined for none, and null if this browser does not have them. */
export function useFolds({ folds }: DraftExperiment) {
  const isKept = typeof folds === "number";
  const kept = useAnswer<unknown[] | null>({
    queryKey: [STORE, isKept && folds],
    queryFn: async () => (await done((await openStore()).get(Number(folds)))) ?? null,
    enabled: isKept,
    staleTime: "static",
    placeholderData: undefined,
  });
  return { waiting: isKept && kept.data === undefined && kept, folds: isKept ? kept.data : folds };
}
