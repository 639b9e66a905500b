"""Run lessons afresh, side by side, each in a kernel of its own."""

import asyncio
import json
import os
import subprocess
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import DeadKernelError
from nbformat.v4 import new_code_cell, new_notebook

from gdlab.export.lesson import Cell, Lesson
from gdlab.inputs.resources import PACKAGE
from gdlab.wording.language import InputError, fault, say

RECORDER = "gdlab.export.recording"


def run_lessons(lessons: list[Lesson], kernel_settings: dict[str, str]) -> None:
    """Fills in their outputs, language and solutions. The first failure stops them all."""

    async def run_in_turn(lesson: Lesson, cores: asyncio.Semaphore) -> None:
        async with cores, _kernel(lesson.path.parent, kernel_settings) as client:
            await _run(lesson, client)

    async def run_all() -> None:
        cores = asyncio.Semaphore(os.cpu_count() or 1)
        async with asyncio.TaskGroup() as group:
            for lesson in lessons:
                group.create_task(run_in_turn(lesson, cores))

    os.environ.setdefault("PYDEVD_DISABLE_FILE_VALIDATION", "1")  # an idle warning of ipykernel 6
    try:
        asyncio.run(run_all())
    except* (InputError, OSError) as failures:
        raise failures.exceptions[0] from None


@asynccontextmanager
async def _kernel(folder: Path, settings: dict[str, str]) -> AsyncIterator[NotebookClient]:
    """nbclient's own way to start one answers Ctrl+C with a traceback."""
    environment = dict(os.environ)
    environment.pop("MPLBACKEND", None)  # it would keep the figures out of the outputs
    paths = [environment.get("PYTHONPATH"), str(PACKAGE.parent)]
    environment["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
    with tempfile.TemporaryDirectory() as private:
        manager = AsyncKernelManager(
            # With no folders to search, the kernel is this Python, whatever others the user has.
            kernel_spec_manager=KernelSpecManager(kernel_dirs=[]),
            connection_file=os.path.join(private, "kernel.json"),
            **settings,
        )
        client = NotebookClient(new_notebook(), manager, allow_errors=True)
        client.comm_open_handlers.clear()  # its imitation of an Output widget can hang
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        try:
            await client.async_start_new_kernel(cwd=folder, env=environment, **quiet)
            await client.async_start_new_kernel_client()
            yield client
        finally:
            if client.kc:
                client.kc.stop_channels()
            if manager.has_kernel:
                await manager.shutdown_kernel(now=True)


async def _run(lesson: Lesson, client: NotebookClient) -> None:
    await _execute(f"%load_ext {RECORDER}", client)
    for cell in lesson.cells:
        if cell.kind == "code":
            await _run_cell(cell, client)
    outputs = await _execute(f"__import__('sys').modules['{RECORDER}'].report()", client)
    facts = json.loads(outputs[-1].data["text/plain"])
    lesson.language, lesson.solutions = facts["language"], facts["solutions"]
    if lesson.language == "zh" and not facts["has_chinese_font"]:
        print(say("inputs.font"))


async def _run_cell(cell: Cell, client: NotebookClient) -> None:
    try:
        cell.outputs = await _execute(cell.source, client)
    except DeadKernelError:
        raise fault("page.kernel_died", place=cell.place()) from None
    for output in cell.outputs:
        if output.output_type == "error":
            facts = {"place": cell.place(), "error": f"{output.ename}: {output.evalue}"}
            if cell.exercises:
                print(say("page.unfinished", **facts))
            elif "raises-exception" not in cell.tags:
                raise fault("page.failed", **facts)


async def _execute(source: str, client: NotebookClient) -> list[Any]:
    cell = new_code_cell(source)
    client.nb.cells.append(cell)
    try:
        await client.async_execute_cell(cell, len(client.nb.cells) - 1)
    except DeadKernelError:
        if (task := asyncio.current_task()) and task.cancelling():
            raise asyncio.CancelledError from None  # nbclient takes being stopped for a death
        raise
    return cell.outputs
