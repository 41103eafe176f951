"""The report that CI servers read."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from game.cli.errors import BAD_INPUT, FAILED, printable
from game.cli.replay.outcome import Outcome


def junit(outcomes: Sequence[Outcome]) -> bytes:
    codes = [outcome.code for outcome in outcomes]
    counts = {"tests": len(codes), "failures": codes.count(FAILED), "errors": codes.count(BAD_INPUT)}
    totals = {name: str(count) for name, count in counts.items()}
    totals |= {"name": "blacktop replay", "time": f"{sum(each.seconds for each in outcomes):.3f}"}
    root = Element("testsuites", totals)
    suite = SubElement(root, "testsuite", totals)
    for outcome in outcomes:
        name, folder = printable(outcome.path.name), printable(outcome.path.parent.as_posix())
        case = SubElement(suite, "testcase", name=name, classname=folder, time=f"{outcome.seconds:.3f}")
        if outcome.code:
            problem, kind = printable(outcome.problem), "failure" if outcome.code == FAILED else "error"
            SubElement(case, kind, message=problem.partition("\n")[0]).text = problem
        if outcome.notes:
            SubElement(case, "system-err").text = printable("\n".join(outcome.notes))
    indent(root)
    document: bytes = tostring(root, "utf-8", xml_declaration=True)
    return document + b"\n"
