"""The Graph-LSTM unit (GCP paper, Eq. 6-11)."""

import torch
from torch import Tensor, nn


class GraphLSTMCell(nn.Module):
    """An LSTM step with two inputs: an entity, and the predicate that leads to it."""

    def __init__(self, input_size: int, hidden_size: int) -> None:
        super().__init__()
        # Eq. 6, 8 and 9 sum U^e x_e over both inputs, which is one matrix over the two joined.
        self.from_inputs = nn.Linear(2 * input_size, 3 * hidden_size)
        # Eq. 7 has one U for both inputs, and gives each its own forget gate.
        self.forget_from_input = nn.Linear(input_size, hidden_size)
        self.from_parent = nn.Linear(hidden_size, 4 * hidden_size, bias=False)
        # Two gates are summed, so each starts near a quarter and the cell cannot blow up.
        nn.init.constant_(self.forget_from_input.bias, -1.0)

    def forward(
        self, entity: Tensor, predicate: Tensor, parent_state: Tensor, parent_cell: Tensor
    ) -> tuple[Tensor, Tensor]:
        """Inputs are (N, input) and the parent's are (N, hidden). Returns x' and h."""
        x_i, x_o, x_g = self.from_inputs(torch.cat([entity, predicate], -1)).chunk(3, -1)
        p_i, p_o, p_g, p_f = self.from_parent(parent_state).chunk(4, -1)
        input_gate = torch.sigmoid(x_i + p_i)  # Eq. 6
        forget_gates = torch.sigmoid(self.forget_from_input(torch.stack([entity, predicate])) + p_f)
        output_gate = torch.sigmoid(x_o + p_o)  # Eq. 8
        candidate = torch.tanh(x_g + p_g)  # Eq. 9
        cell = parent_cell * forget_gates.sum(0) + candidate * input_gate  # Eq. 10
        return torch.tanh(cell) * output_gate, cell  # Eq. 11
