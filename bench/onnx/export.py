"""export.py MODEL FOLDER: a chat model as transformers.js loads it, with int8 weights."""

import sys
import tempfile
from pathlib import Path

from onnxruntime.quantization import QuantType, quantize_dynamic
from optimum.exporters.onnx import main_export

model, folder = sys.argv[1], Path(sys.argv[2])
(folder / "onnx").mkdir(parents=True, exist_ok=True)
with tempfile.TemporaryDirectory() as scratch:
    main_export(model, scratch, task="text-generation-with-past", do_validation=False)
    for path in Path(scratch).glob("*.j*"):
        (folder / path.name).write_bytes(path.read_bytes())
    part = folder / "onnx/part.onnx"
    # A scale for each row costs nothing at run time, and is the more accurate choice.
    quantize_dynamic(Path(scratch) / "model.onnx", part, weight_type=QuantType.QInt8, per_channel=True)
    part.rename(folder / "onnx/model_int8.onnx")
