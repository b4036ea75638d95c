// MLflow applies a saved view only on arrival by its link. After a reload or Back, and from the home page, it uses
// what the browser remembers, which at first is a page about traces and a table without metrics. So we answer for
// the browser until it remembers a table with metrics.
function useByDefault(view) {
  const remembered = Storage.prototype.getItem;
  Storage.prototype.getItem = function (key) {
    const value = remembered.call(this, key);
    if (/^mlflow\.workflowType_v\d+$/.test(key)) return value ?? '"machine_learning"';
    // Its assistant would open by itself, and in a laptop's window push a run's description out of sight.
    if (key.startsWith("mlflow.assistant.fab.autoOpenedOnFirstLoad")) return "true";
    const isTable = /-ExperimentPage-\[.*\]-ReactComponentState$/.test(key);
    return isTable && !value?.includes("metrics.`") ? JSON.stringify(view) : value;
  };
}
