"""The files that can be asked for by name."""

from undula._post.export.oceanwave3d import gauges, kinematics, snapshots
from undula._post.export.product import Format, Product

FORMAT = Format(
    (),
    {
        "fort": Product(
            snapshots.as_text, ("y",), is_default=lambda run: not run.case.binary_snapshots
        ),
        "end": Product(snapshots.last_state),
        "gauges": Product(gauges.prepare, ("gauge", "y"), "gauges"),
        "kinematics": Product(kinematics.prepare, ("records", "y")),
        "ep": Product(
            snapshots.as_binary, ("y",), is_default=lambda run: run.case.binary_snapshots
        ),
    },
)
