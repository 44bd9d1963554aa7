"""The template as CloudFormation gets it, and the rights that calls need under IAM."""

import copy
import json
import re
from functools import cache
from unittest.mock import patch

from samtranslator.parser.parser import Parser
from samtranslator.translator.translator import Translator

from easefit.home import HOME
from easefit.local.template import ACCOUNT, REGION, Template

TEMPLATE = Template()
_MANAGED = ("AWSLambdaBasicExecutionRole", "AWSLambdaSQSQueueExecutionRole")


@cache
def resources():
    """As `sam deploy` leaves it once the code is uploaded, and after the Serverless transform."""
    source = copy.deepcopy(TEMPLATE.source)
    for resource in source["Resources"].values():
        for uploaded in resource.get("Properties", {}).keys() & {"CodeUri", "DefinitionUri"}:
            resource["Properties"][uploaded] = "s3://artifacts/key"
    managed = {name: f"arn:aws:iam::aws:policy/service-role/{name}" for name in _MANAGED}
    with patch.dict("os.environ", AWS_DEFAULT_REGION=REGION):
        return Translator(managed, Parser()).translate(source, {})["Resources"]


def grants(owner):
    """Each action and resource that the role of a function or state machine allows."""
    role = resources()[f"{owner}Role"]["Properties"]
    assert {arn.rpartition("/")[2] for arn in role.get("ManagedPolicyArns", [])} <= set(_MANAGED)
    statements = [s for policy in role.get("Policies", []) for s in policy["PolicyDocument"]["Statement"]]
    assert all(s.keys() <= {"Effect", "Action", "Resource", "Condition"} for s in statements)
    assert all(s["Effect"] == "Allow" for s in statements)
    return {
        (action, resource + keys)
        for statement in TEMPLATE.resolve(statements)
        for action in _many(statement["Action"])
        for resource in _many(statement["Resource"])
        for keys in _leading_keys(statement)
    }


def _leading_keys(statement):
    """A grant or a need that holds for some partition keys only has them after its table, and a space."""
    if "Condition" not in statement:
        return [""]
    return [f" {keys}" for keys in statement["Condition"]["ForAllValues:StringLike"]["dynamodb:LeadingKeys"]]


def allows(grant, need):
    pattern = re.escape(grant[1]).replace(r"\*", ".*") + "( .*)?" * (" " not in grant[1])
    return grant[0] == need[0] and re.fullmatch(pattern, need[1])


def needs_of(call):
    given, table = call.parameters, f"arn:aws:dynamodb:{REGION}:{ACCOUNT}:table"
    if call.service == "dynamodb":
        index = f"/index/{given['IndexName']}" if "IndexName" in given else ""
        names = given.get("RequestItems") or [given["TableName"]]
        key = f" {given['Item']['pk']['S']}" if "Item" in given else ""
        return {(f"dynamodb:{call.operation}", f"{table}/{name}{index}{key}") for name in names}
    if call.service == "stepfunctions":
        return {(f"states:{call.operation}", given["stateMachineArn"])}
    bucket = f"arn:aws:s3:::{given['Bucket']}"
    listing = {("s3:ListBucket", bucket)}
    if call.operation == "ListObjectsV2":
        return listing
    # Without the right to list, a missing key is a 403 and not a 404.
    own = {(f"s3:{call.operation}", f"{bucket}/{given['Key']}")}
    return own | listing if call.operation == "GetObject" else own


def needs_of_machine(name, machine, job_list):
    """moto runs a state machine with no role, so these are read from its definition."""
    text = (HOME / machine["DefinitionUri"]).read_text("utf-8")
    definition = json.loads(re.sub(r"\$\{(\w+)\}", lambda m: machine["DefinitionSubstitutions"][m[1]], text))
    arn, needs = TEMPLATE.value_of(f"{name}.Arn"), set()
    for part in parts_of(definition):
        if part.get("Resource", "").endswith(":lambda:invoke"):
            needs.add(("lambda:InvokeFunction", part["Parameters"]["FunctionName"]))
        elif part.get("Resource", "").endswith(":s3:getObject"):
            needs.add(("s3:GetObject", f"arn:aws:s3:::{part['Parameters']['Bucket']}/{job_list}"))
        elif part.get("ItemProcessor", {}).get("ProcessorConfig", {}).get("Mode") == "DISTRIBUTED":
            execution = arn.replace(":stateMachine:", ":execution:")
            needs.add(("states:StartExecution", arn))
            # AWS's sample policy names the first form, and a child's own ARN has the second.
            needs |= {("states:DescribeExecution", execution + end) for end in (":1", f"/{part['Label']}:1")}
        else:
            assert "Resource" not in part, part
    return needs


def parts_of(value):
    """Every mapping in a document."""
    if isinstance(value, dict):
        yield value
    for inner in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from parts_of(inner)


def _many(value):
    return value if isinstance(value, list) else [value]
