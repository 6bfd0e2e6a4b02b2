// Starts Pyodide with the archives named, as the page does, and prints the bytecode of the libraries that it imported.
import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const pyodide = await loadPyodide();
for (const archive of process.argv.slice(2)) pyodide.unpackArchive(new Uint8Array(readFileSync(archive)), "zip");
console.log(pyodide.runPython(`
import importlib.util, json, marshal, os, sys
import numpy.random, minimax_spca.display

# PEP 552's header for bytecode that is not checked against its source, whose date changes when it is unpacked.
header = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
compiled = {"standard": {}, "numpy": {}}
for module in list(sys.modules.values()):
    spec = getattr(module, "__spec__", None)
    if spec and str(spec.origin).endswith(".py") and not spec.name.startswith("minimax_spca"):
        code = (header + marshal.dumps(spec.loader.get_code(spec.name))).hex()
        if spec.name.startswith("numpy"):
            compiled["numpy"][os.path.relpath(spec.cached)] = code
        else:  # Inside a zip file, it lies beside its source.
            compiled["standard"][spec.origin.partition(".zip/")[2] + "c"] = code
json.dumps(compiled)
`));
