"""Linear layers in 8-bit integers, for a model that otherwise runs in bfloat16.

Each row of activations and of weights has a scale of its own, and integer sums are exact, so a row's result does not
depend on its batch.
"""

import numpy as np
import torch
from numba import njit

LARGEST = 127


def quantize_linear_layers(model: torch.nn.Module) -> None:
    for parent in list(model.modules()):
        for name, child in parent.named_children():
            if type(child) is torch.nn.Linear:
                setattr(parent, name, Int8Linear(child))


class Int8Linear(torch.nn.Module):
    def __init__(self, layer: torch.nn.Linear) -> None:
        super().__init__()
        integers, self._scales = _quantized(_bits(layer.weight.detach()))
        self._integers = torch.from_numpy(integers).T.contiguous()
        self._bias = np.zeros_like(self._scales) if layer.bias is None else layer.bias.detach().float().numpy()

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        integers, scales = _quantized(_bits(inputs))
        sums = torch._int_mm(torch.from_numpy(integers), self._integers)
        outputs = _rescaled(sums.numpy(), scales, self._scales, self._bias)
        return torch.from_numpy(outputs).view(torch.bfloat16).view(*inputs.shape[:-1], -1)


def _bits(tensor: torch.Tensor) -> np.ndarray:
    """NumPy has no bfloat16, which is the upper half of a float32."""
    return tensor.flatten(0, -2).contiguous().view(torch.uint16).numpy()


@njit(inline="always")
def _number(bits: int) -> np.float32:
    return np.uint32(bits << 16).view(np.float32)


@njit(cache=True)
def _quantized(rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    integers, scales = np.empty(rows.shape, np.int8), np.empty(len(rows), np.float32)
    for row in range(len(rows)):
        largest = np.uint16(0x1000)  # tiny, so that a row of zeros has a scale
        for column in range(rows.shape[1]):
            largest = max(largest, np.uint16(rows[row, column] & 0x7FFF))
        scales[row] = _number(largest) / LARGEST
        inverse = np.float32(1) / scales[row]
        for column in range(rows.shape[1]):
            integers[row, column] = np.int32(np.rint(_number(rows[row, column]) * inverse))
    return integers, scales


@njit(cache=True)
def _rescaled(sums: np.ndarray, row_scales: np.ndarray, column_scales: np.ndarray, bias: np.ndarray) -> np.ndarray:
    outputs = np.empty(sums.shape, np.uint16)
    for row in range(len(sums)):
        scale = row_scales[row]
        for column in range(sums.shape[1]):
            value = np.float32(np.float32(sums[row, column]) * scale * column_scales[column] + bias[column])
            outputs[row, column] = (value.view(np.uint32) + 0x8000) >> 16
    return outputs
