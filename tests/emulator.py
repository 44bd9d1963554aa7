"""The stack on moto, so that tests see each AWS call and run the state machine's real definition."""

import base64
import io
import json
import logging
import os
from datetime import UTC, datetime
from threading import Lock
from urllib.parse import quote_plus, unquote

from botocore.awsrequest import AWSResponse
from moto.core.base_backend import BackendDict
from moto.core.config import default_user_config
from moto.core.model_instances import reset_model_data
from moto.moto_server.werkzeug_app import DomainDispatcherApplication, create_backend_app
from moto.s3.models import s3_backends
from urllib3 import HTTPResponse
from werkzeug import Request, Response

from easefit.home import HOME
from easefit.local.buckets import InMemoryRequest, s3_reply
from easefit.local.serving import Server
from easefit.local.stack import LocalStack
from easefit.local.template import ACCOUNT, REGION
from easefit.storage.clients import aws_client, client, session

_TABLE_SHAPE = ("KeySchema", "AttributeDefinitions", "GlobalSecondaryIndexes", "BillingMode")


class EmulatedStack(LocalStack):
    """It adds what moto leaves out: upload policies, S3's events and Lambda."""

    def __enter__(self):
        super().__enter__()
        os.environ["UPLOAD_ORIGIN"] = os.environ["AWS_ENDPOINT_URL"]
        return self

    def _start_services(self):
        self.callback(BackendDict.reset)
        self._moto = DomainDispatcherApplication(create_backend_app)
        self._dynamodb = create_backend_app("dynamodb")  # the dispatcher lists moto's folders at each call
        self._watchers = {event["Bucket"]: function for function, event in self.template.events("S3")}
        self._tables_lock = Lock()  # moto checks a condition and then writes, so it takes one call at a time
        _point_clients_at(self.enter_context(Server(0, self._answer_as_aws)))
        _create_resources(self.template)
        self._every(60, self._forget_old_items)

    def _forget_old_items(self):
        with self._tables_lock:
            reset_model_data()  # moto otherwise keeps a reference to every item that it has ever made

    def _answer_as_aws(self, request):
        bucket = request.path.strip("/")
        if bucket in self._watchers and request.method in ("POST", "OPTIONS") and not request.query_string:
            return s3_reply(204) if request.method == "OPTIONS" else self._upload(bucket, request)
        if request.path.endswith("/invocations"):
            return self._invoke(request)
        if not request.headers.get("x-amz-target", "").startswith("DynamoDB"):
            return Response.from_app(self._moto, request.environ, buffered=True)
        return self._answer_as_dynamodb(request)

    def _answer_as_dynamodb(self, request):
        environ = request.environ | {"wsgi.input": io.BytesIO(request.get_data())}
        with self._tables_lock:
            return Response.from_app(self._dynamodb, environ, buffered=True)

    def skip_the_socket(self):
        """DynamoDB then answers in the caller's thread. That is quicker, but spoils a function's timing."""

        def answer(request, **_):
            headers = {name: v.decode() if isinstance(v, bytes) else v for name, v in request.headers.items()}
            sent = Request.from_values(method="POST", headers=headers, data=request.body)
            reply = self._answer_as_dynamodb(sent)
            body = HTTPResponse(io.BytesIO(reply.get_data()), preload_content=False)
            return AWSResponse(request.url, reply.status_code, dict(reply.headers), body)

        client("dynamodb").meta.events.register("before-send", answer)

    def _invoke(self, request):
        function = unquote(request.path.split("/")[-2]).rpartition(":")[2]
        try:
            return Response(json.dumps(self.functions.invoke(function, json.loads(request.get_data()))))
        except Exception as error:
            failure = {"errorType": type(error).__name__, "errorMessage": str(error)}
            return Response(json.dumps(failure), headers={"X-Amz-Function-Error": "Unhandled"})

    def _upload(self, bucket, request):
        form = InMemoryRequest(request.environ)
        key, data = form.form["key"], form.files["file"].read()
        policy = json.loads(base64.b64decode(form.form["policy"]))
        least, most = next(rule[1:] for rule in policy["conditions"] if isinstance(rule, list))
        has_lapsed = datetime.fromisoformat(policy["expiration"]) <= datetime.now(UTC)
        if has_lapsed or {"key": key} not in policy["conditions"]:
            return s3_reply(403, "AccessDenied")
        if not least <= len(data) <= most:
            return s3_reply(400, "EntityTooLarge" if data else "EntityTooSmall")
        s3_backends[ACCOUNT]["aws"].put_object(bucket, key, data)
        stored = {"bucket": {"name": bucket}, "object": {"key": quote_plus(key, "/"), "size": len(data)}}
        self.functions.invoke_later(self._watchers[bucket], {"Records": [{"s3": stored}]})
        return s3_reply(204)


def _create_resources(template):
    for name, table in template.resources("AWS::DynamoDB::Table"):
        client("dynamodb").create_table(TableName=name, **{k: table[k] for k in _TABLE_SHAPE if k in table})
    for _, bucket in template.resources("AWS::S3::Bucket"):
        client("s3").create_bucket(Bucket=bucket["BucketName"])
    for _, machine in template.resources("AWS::Serverless::StateMachine"):
        definition = (HOME / machine["DefinitionUri"]).read_text("utf-8")
        for name, value in machine["DefinitionSubstitutions"].items():
            definition = definition.replace(f"${{{name}}}", value)
        role = f"arn:aws:iam::{ACCOUNT}:role/{machine['Name']}"
        client("stepfunctions").create_state_machine(
            name=machine["Name"], definition=definition, roleArn=role
        )


def _point_clients_at(aws):
    """Whatever the user's own AWS settings say, nothing leaves this machine."""
    for name in [name for name in os.environ if name.startswith("AWS_")]:
        del os.environ[name]
    os.environ.update(
        AWS_ENDPOINT_URL=aws.url,
        AWS_ACCESS_KEY_ID="local",
        AWS_SECRET_ACCESS_KEY="local",
        AWS_DEFAULT_REGION=REGION,
        AWS_EC2_METADATA_DISABLED="true",
        AWS_CONFIG_FILE=os.devnull,
        AWS_SHARED_CREDENTIALS_FILE=os.devnull,
        MOTO_PORT=str(aws.port),
        MOTO_S3_DEFAULT_KEY_BUFFER_SIZE=str(2**30),  # or it spools a large photo to disk
        no_proxy="127.0.0.1,localhost",
    )
    default_user_config["stepfunctions"] = {"execute_state_machine": True}
    # moto warns that it ignores ToleratedFailurePercentage. The machine's last step counts failures itself.
    logging.getLogger("moto.stepfunctions").setLevel(logging.ERROR)
    aws_client.cache_clear()
    session.cache_clear()
