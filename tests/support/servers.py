"""Throwaway servers on loopback, for the tests and the benchmarks."""

import contextlib
import glob
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from support.project import PROGRAMS

PASSWORD = "owner's s3cret"
TRINO = PROGRAMS / "opt" / "trino-server"


def free_port():
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        return listener.getsockname()[1]


def postgres_programs():
    """The folder of initdb, which Debian keeps off the path, or None."""
    found = shutil.which("initdb") or max(glob.glob("/usr/lib/postgresql/*/bin/initdb"), default="")  # noqa: PTH207
    return Path(found).parent if found else None


@contextlib.contextmanager
def postgres():
    """Connection settings for a new server, whose text sorts as in English, not by its bytes."""
    # PostgreSQL refuses to run as root.
    user = "nobody" if os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory() as name:
        folder, port = Path(name), free_port()
        (folder / "password").write_text(PASSWORD)
        if user:
            shutil.chown(folder, user)

        def run(program, *arguments):
            command = [postgres_programs() / program, "--pgdata", folder / "data", *arguments]
            subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        locale = ["--encoding=UTF8", "--locale=C", "--locale-provider=icu", "--icu-locale=en-US"]
        login = ["--username=owner", "--pwfile=password", "--auth=scram-sha-256"]
        run("initdb", "--no-sync", *locale, *login)
        options = f"-p {port} -h 127.0.0.1 -k {folder} -c fsync=off"
        run("pg_ctl", "start", "--wait", "--log=log", "--options", options)
        try:
            yield {
                "host": "127.0.0.1",
                "port": port,
                "user": "owner",
                "password": PASSWORD,
                "dbname": "postgres",
            }
        finally:
            run("pg_ctl", "stop", "--mode=immediate")


def postgres_variables(settings):
    """Those connection settings as the environment that psql and psycopg read."""
    names = {"dbname": "database"}
    return {f"PG{names.get(key, key).upper()}": str(value) for key, value in settings.items()}


# Tests run many statements on a few rows, so compiling and scheduling are all of their time.
QUICK_JAVA = [
    *("-XX:TieredStopAtLevel=1", "-XX:ReservedCodeCacheSize=512m"),
    *("-XX:+UseSerialGC", "-Xms1g", "-XX:MetaspaceSize=512m"),
    # Both engines generate classes for each query, and verifying those takes a sixth of the time.
    *("-XX:+UnlockDiagnosticVMOptions", "-XX:-BytecodeVerificationRemote"),
    # Only Java on Linux knows of huge pages.
    *("-XX:+IgnoreUnrecognizedVMOptions", "-XX:+UseTransparentHugePages"),
]
QUICK_JVM = {
    "spark.driver.extraJavaOptions": " ".join(QUICK_JAVA),
    # By default a join, a sort or a broadcast starts with megabytes, which must then be collected.
    "spark.buffer.pageSize": "256k",
    "spark.broadcast.blockSize": "128k",
    "spark.broadcast.compress": "false",
    "spark.sql.artifact.isolation.enabled": "false",
    # Hadoop starts a chmod process for each local file and folder that it makes.
    "spark.hadoop.mapreduce.fileoutputcommitter.marksuccessfuljobs": "false",
    "spark.hadoop.mapreduce.fileoutputcommitter.algorithm.version": "2",
}
QUICK_SQL = {
    "spark.sql.shuffle.partitions": "1",
    "spark.sql.leafNodeDefaultParallelism": "1",
    "spark.sql.adaptive.enabled": "false",
    "spark.sql.codegen.wholeStage": "false",
    "spark.sql.codegen.factoryMode": "NO_CODEGEN",
    "spark.sql.constraintPropagation.enabled": "false",
    "spark.sql.ui.explainMode": "simple",
}


def forget_hadoop_defaults(session):
    """Each scan and write copies and compresses Hadoop's thousand default settings. They are
    mostly for YARN and cloud stores, and Hadoop's code has its own for those of local files."""
    # Loading this class reads more defaults, which would bring back the ones that were unset.
    session._jvm.org.apache.hadoop.mapred.JobConf()
    settings = session._jsc.hadoopConfiguration()
    for name in list(settings.getPropsWithPrefix("")):
        if settings.getPropertySources(name)[0].endswith("-default.xml"):
            settings.unset(name)


def spark_settings(folder):
    """Settings that keep a Spark session on loopback and its files in one folder."""
    return {
        "spark.master": "local[2]",
        "spark.driver.host": "127.0.0.1",
        "spark.driver.bindAddress": "127.0.0.1",
        "spark.driver.memory": "4g",
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
        "spark.log.level": "OFF",
        "spark.sql.warehouse.dir": str(folder / "warehouse"),
        "spark.sql.catalogImplementation": "in-memory",
    }


@contextlib.contextmanager
def spark_cluster():
    """The address of a standalone master with two workers of one core each."""
    import pyspark

    launcher = Path(pyspark.__file__).with_name("bin") / "spark-class"
    environment = os.environ | {"SPARK_LOCAL_IP": "127.0.0.1", "PYSPARK_PYTHON": sys.executable}
    with contextlib.ExitStack() as stack:
        folder, port = stack.enter_context(tempfile.TemporaryDirectory()), free_port()
        address = f"spark://127.0.0.1:{port}"

        def start(role, *arguments):
            command = [launcher, f"org.apache.spark.deploy.{role}", "--host", "127.0.0.1"]
            command += ["--webui-port", str(free_port()), *arguments]
            process = subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL)
            stack.callback(process.wait)
            stack.callback(process.terminate)

        # The master's REST server would take a fixed port.
        environment["SPARK_MASTER_OPTS"] = "-Dspark.master.rest.enabled=false"
        start("master.Master", "--port", str(port))
        for number in "12":
            work = f"{folder}/{number}"
            start("worker.Worker", "--cores", "1", "--memory", "2g", "--work-dir", work, address)
        yield address


@contextlib.contextmanager
def spark(settings={}):  # noqa: B006
    from pyspark.sql import SparkSession

    os.environ.update(SPARK_LOCAL_IP="127.0.0.1", PYSPARK_PYTHON=sys.executable)
    with tempfile.TemporaryDirectory() as folder:
        session = SparkSession.builder.config(
            map=spark_settings(Path(folder)) | settings
        ).getOrCreate()
        try:
            yield session
        finally:
            session.stop()


@contextlib.contextmanager
def trino():
    """Connection settings for a new server, with a catalog in memory."""
    server, port = TRINO, free_port()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        # Loading all plugins would take minutes.
        (folder / "plugin").mkdir()
        (folder / "plugin/memory").symlink_to(server / "plugin/memory")
        (folder / "etc/catalog").mkdir(parents=True)
        (folder / "etc/catalog/memory.properties").write_text("connector.name=memory")
        properties = {
            "node.environment": "test",
            "node.bind-ip": "127.0.0.1",
            "node.internal-address": "127.0.0.1",
            "http-server.http.port": port,
            "http-server.log.enabled": "false",
            "discovery.uri": f"http://127.0.0.1:{port}",
            "plugin.dir": folder / "plugin",
            "task.concurrency": 1,
            "task.max-writer-count": 1,
            "query.max-history": 10,
            "query.min-expire-age": "10s",
        }
        (folder / "etc/config.properties").write_text(
            "".join(f"{key}={value}\n" for key, value in properties.items())
        )
        command = [PROGRAMS / "bin/java", *QUICK_JAVA, "-Xmx3g"]
        command += ["-Djdk.attach.allowAttachSelf=true"]
        command += ["-Dconfig=etc/config.properties", "-cp", f"{server}/lib/*"]
        settings = {"host": "127.0.0.1", "port": port, "user": "owner", "catalog": "memory"}
        with (
            (folder / "log").open("w") as log,
            subprocess.Popen(
                [*command, "io.trino.server.TrinoServer"], cwd=folder, stdout=log, stderr=log
            ) as process,
        ):
            try:
                while "SERVER STARTED" not in (text := (folder / "log").read_text()):
                    assert process.poll() is None, text[-3000:]
                    time.sleep(0.2)
                yield settings
            finally:
                process.kill()
