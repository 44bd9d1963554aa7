AWSTemplateFormatVersion: "2010-09-09"
Transform: AWS::Serverless-2016-10-31
Description: easefit tells an online shopper which size to buy, and why.

# `easefit serve` reads its routes and functions from this file too.

Parameters:
  AlarmEmail:
    Type: String
    Default: ""
    Description: Where alarms are sent. Leave it empty to subscribe to the topic yourself.
  LogRetentionDays:
    Type: Number
    Default: 30
    AllowedValues: [7, 14, 30, 60, 90, 180, 365]
  RecommendationsPerSecond:
    Type: Number
    Default: 500
    MinValue: 1
  CapConcurrency:
    Type: String
    Default: "false"
    AllowedValues: ["true", "false"]
    Description: >-
      Cap every function but scoring, so that none can starve it. This reserves 130 concurrent executions
      and Lambda keeps 100 back, so it needs a quota of 230. A new account's is often 10.

Conditions:
  HasEmail: !Not [!Equals [!Ref AlarmEmail, ""]]
  Capped: !Equals [!Ref CapConcurrency, "true"]

Globals:
  Function:
    Runtime: python3.14
    Architectures: [x86_64] # onnxruntime aborts on arm64 Lambda, which hides the processor's details
    Handler: handler.handler
    MemorySize: 1024
    Timeout: 28 # an HTTP API waits 30 seconds
    LoggingConfig: {LogGroup: !Ref FunctionLogs}
    Environment:
      Variables:
        STORES_TABLE: !Ref StoresTable
        CATALOG_TABLE: !Ref CatalogTable
        SHOPPERS_TABLE: !Ref ShoppersTable
        FEEDBACK_TABLE: !Ref FeedbackTable
        # By name: a reference to the bucket that triggers a function would be a dependency cycle.
        PHOTO_BUCKET: !Sub "${AWS::StackName}-photos-${AWS::AccountId}-${AWS::Region}"
        OPENBLAS_NUM_THREADS: "1" # the matrices are tiny, and threads only slow the start

Resources:
  Api:
    Type: AWS::Serverless::HttpApi
    Properties:
      Auth: {EnableIamAuthorizer: true}
      FailOnWarnings: true
      # An HTTP API has one CORS setting, so handlers hold each request's origin against its store's.
      CorsConfiguration:
        AllowOrigins: ["*"]
        AllowMethods: [GET, POST, PUT, PATCH, DELETE]
        AllowHeaders: [authorization, content-type, if-match, if-none-match]
        ExposeHeaders: [etag, retry-after]
        MaxAge: 7200
      # No route may exceed the account's quota, which in some regions is 2,500 a second with a burst of 1,250.
      DefaultRouteSettings: {ThrottlingRateLimit: 50, ThrottlingBurstLimit: 100}
      RouteSettings:
        POST /v1/recommendations: {ThrottlingRateLimit: !Ref RecommendationsPerSecond, ThrottlingBurstLimit: 1000}
        POST /v1/rankings: {ThrottlingRateLimit: 100, ThrottlingBurstLimit: 200}
        GET /v1/guides/{product+}: {ThrottlingRateLimit: 1000, ThrottlingBurstLimit: 1250}
        POST /v1/guides/{product+}: {ThrottlingRateLimit: 1000, ThrottlingBurstLimit: 1250}
        GET /web/{file+}: {ThrottlingRateLimit: 500, ThrottlingBurstLimit: 1000}
        POST /v1/visits: {ThrottlingRateLimit: 200, ThrottlingBurstLimit: 400}
        POST /v1/scans: {ThrottlingRateLimit: 10, ThrottlingBurstLimit: 20}
      AccessLogSettings:
        DestinationArn: !GetAtt AccessLogs.Arn
        # The route's pattern and not the path, which may hold a body's id.
        Format: '{"request":"$context.requestId","route":"$context.routeKey","status":"$context.status","ms":"$context.responseLatency"}'

  ScoreFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: makefile, ContextPath: infra, WorkingDirectory: infra}
    Properties:
      Description: Recommendations and rankings
      CodeUri: functions/score
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:GetItem]
              Resource: !GetAtt StoresTable.Arn
            - Effect: Allow
              Action: [dynamodb:BatchGetItem]
              Resource: !GetAtt CatalogTable.Arn
            - Effect: Allow
              Action: [dynamodb:GetItem]
              Resource: !GetAtt ShoppersTable.Arn
            - Effect: Allow
              Action: [dynamodb:Query]
              Resource: !Sub "${FeedbackTable.Arn}/index/by_customer"
            # It may write its counts of views and answers, and nothing else.
            - Effect: Allow
              Action: [dynamodb:PutItem]
              Resource: !GetAtt CatalogTable.Arn
              Condition: {"ForAllValues:StringLike": {"dynamodb:LeadingKeys": ["*#batches"]}}
      Events:
        Recommend:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: POST, Path: "/v1/recommendations"}
        Rank:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: POST, Path: "/v1/rankings"}
        Guide:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: GET, Path: "/v1/guides/{product+}"}
        Visit:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: POST, Path: "/v1/visits"}
        PageGuide:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: POST, Path: "/v1/guides/{product+}"}

  CatalogFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: makefile, ContextPath: infra, WorkingDirectory: infra}
    Properties:
      Description: Garments, products and imports
      CodeUri: functions/catalog
      ReservedConcurrentExecutions: !If [Capped, 10, !Ref AWS::NoValue]
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:GetItem]
              Resource: !GetAtt StoresTable.Arn
            - Effect: Allow
              Action: [dynamodb:GetItem, dynamodb:BatchGetItem, dynamodb:Query, dynamodb:PutItem, dynamodb:BatchWriteItem, dynamodb:DeleteItem]
              Resource: !GetAtt CatalogTable.Arn
      Events:
        ListGarments:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: GET, Path: "/v1/garments"}
        GetGarment:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: GET, Path: "/v1/garments/{garment}"}
        PutGarment:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: PUT, Path: "/v1/garments/{garment}"}
        DeleteGarment:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: DELETE, Path: "/v1/garments/{garment}"}
        ListVersions:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: GET, Path: "/v1/garments/{garment}/versions"}
        GetVersion:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: GET, Path: "/v1/garments/{garment}/versions/{version}"}
        Restore:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: POST, Path: "/v1/garments/{garment}/restore"}
        Pin:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: PUT, Path: "/v1/garments/{garment}/pin"}
        ListProducts:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: GET, Path: "/v1/products"}
        GetProduct:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: GET, Path: "/v1/products/{product+}"}
        PutProduct:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: PUT, Path: "/v1/products/{product+}"}
        DeleteProduct:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: DELETE, Path: "/v1/products/{product+}"}
        Import:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: POST, Path: "/v1/imports"}
        Search:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: GET, Path: "/v1/catalogue"}
        ChangeProducts:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: POST, Path: "/v1/catalogue/changes"}
        Uploads:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: GET, Path: "/v1/uploads"}
        ApplyRules:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: POST, Path: "/v1/rules/apply"}
        GetRules:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: GET, Path: "/v1/rules"}
        PutRules:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: PUT, Path: "/v1/rules"}
        Preview:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: POST, Path: "/v1/previews"}

  StoresFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: makefile, ContextPath: infra, WorkingDirectory: infra}
    Properties:
      Description: Stores, keys and settings
      CodeUri: functions/stores
      ReservedConcurrentExecutions: !If [Capped, 5, !Ref AWS::NoValue]
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:GetItem, dynamodb:PutItem]
              Resource: !GetAtt StoresTable.Arn
            # To ask for a sweep when `body_days` changes.
            - Effect: Allow
              Action: [dynamodb:PutItem]
              Resource: !GetAtt CatalogTable.Arn
      Events:
        Create:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: POST, Path: "/v1/stores", Auth: {Authorizer: AWS_IAM}}
        Rotate:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: POST, Path: "/v1/stores/{store}/keys", Auth: {Authorizer: AWS_IAM}}
        Get:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: GET, Path: "/v1/store"}
        Settings:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: PATCH, Path: "/v1/store/settings"}
        Shopify:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: PUT, Path: "/v1/store/shopify"}
        RotateCustomerSecret:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: POST, Path: "/v1/store/customer-secret"}

  ShoppersFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: makefile, ContextPath: infra, WorkingDirectory: infra}
    Properties:
      Description: Saved bodies and scans
      CodeUri: functions/shoppers
      ReservedConcurrentExecutions: !If [Capped, 30, !Ref AWS::NoValue]
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:GetItem]
              Resource: !GetAtt StoresTable.Arn
            - Effect: Allow
              Action: [dynamodb:BatchGetItem]
              Resource: !GetAtt CatalogTable.Arn
            - Effect: Allow
              Action: [dynamodb:GetItem, dynamodb:BatchGetItem, dynamodb:Query, dynamodb:PutItem, dynamodb:UpdateItem, dynamodb:DeleteItem, dynamodb:BatchWriteItem]
              Resource: !GetAtt ShoppersTable.Arn
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:BatchWriteItem]
              Resource: !GetAtt FeedbackTable.Arn
            # A presigned POST acts with the rights of the role that signed it.
            - Effect: Allow
              Action: [s3:PutObject, s3:DeleteObject]
              Resource: !Sub "arn:${AWS::Partition}:s3:::${AWS::StackName}-photos-${AWS::AccountId}-${AWS::Region}/uploads/*"
            - Effect: Allow
              Action: [s3:ListBucket]
              Resource: !Sub "arn:${AWS::Partition}:s3:::${AWS::StackName}-photos-${AWS::AccountId}-${AWS::Region}"
      Events:
        Save:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: POST, Path: "/v1/bodies"}
        Read:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: GET, Path: "/v1/bodies/{body}"}
        Refine:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: PATCH, Path: "/v1/bodies/{body}"}
        Export:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: GET, Path: "/v1/bodies/{body}/export"}
        Erase:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: DELETE, Path: "/v1/bodies/{body}"}
        Scan:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: POST, Path: "/v1/scans"}
        Poll:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: GET, Path: "/v1/scans/{scan}"}
        Renew:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: POST, Path: "/v1/scans/{scan}/uploads"}

  PhotoFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: makefile, ContextPath: infra, WorkingDirectory: infra}
    Properties:
      Description: Measures uploaded pictures
      CodeUri: functions/photo
      MemorySize: 1769 # one whole processor
      Environment:
        Variables:
          OMP_NUM_THREADS: "1" # a second thread would share it, and takes more of it in all
          ORT_DISABLE_TELEMETRY: "1"
      EventInvokeConfig:
        MaximumRetryAttempts: 1
        MaximumEventAgeInSeconds: 300
        DestinationConfig:
          OnFailure: {Type: SQS, Destination: !GetAtt PhotoFailures.Arn}
      ReservedConcurrentExecutions: !If [Capped, 20, !Ref AWS::NoValue]
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:GetItem, dynamodb:PutItem, dynamodb:DeleteItem]
              Resource: !GetAtt ShoppersTable.Arn
            - Effect: Allow
              Action: [s3:GetObject, s3:DeleteObject]
              Resource: !Sub "arn:${AWS::Partition}:s3:::${AWS::StackName}-photos-${AWS::AccountId}-${AWS::Region}/uploads/*"
            # Without it, a picture that is already deleted reads as forbidden and not as missing.
            - Effect: Allow
              Action: [s3:ListBucket]
              Resource: !Sub "arn:${AWS::Partition}:s3:::${AWS::StackName}-photos-${AWS::AccountId}-${AWS::Region}"
      Events:
        Uploaded:
          Type: S3
          Properties: {Bucket: !Ref PhotoBucket, Events: "s3:ObjectCreated:*"}

  PhotoFailureFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: makefile, ContextPath: infra, WorkingDirectory: infra}
    Properties:
      Description: Deletes a picture that could not be processed, and fails its scan
      CodeUri: functions/photo_failure
      ReservedConcurrentExecutions: !If [Capped, 5, !Ref AWS::NoValue]
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:GetItem, dynamodb:PutItem]
              Resource: !GetAtt ShoppersTable.Arn
            - Effect: Allow
              Action: [s3:DeleteObject]
              Resource: !Sub "arn:${AWS::Partition}:s3:::${AWS::StackName}-photos-${AWS::AccountId}-${AWS::Region}/uploads/*"
      Events:
        Failed:
          Type: SQS
          Properties: {Queue: !GetAtt PhotoFailures.Arn, BatchSize: 1, ScalingConfig: {MaximumConcurrency: 2}}

  BackupFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: makefile, ContextPath: infra, WorkingDirectory: infra}
    Properties:
      Description: Exports, restores and deletes a store
      CodeUri: functions/backup
      ReservedConcurrentExecutions: !If [Capped, 2, !Ref AWS::NoValue]
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:GetItem, dynamodb:PutItem, dynamodb:DeleteItem]
              Resource: !GetAtt StoresTable.Arn
            - Effect: Allow
              Action: [dynamodb:GetItem, dynamodb:BatchGetItem, dynamodb:Scan, dynamodb:PutItem, dynamodb:BatchWriteItem]
              Resource: !GetAtt CatalogTable.Arn
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:Scan, dynamodb:PutItem, dynamodb:BatchWriteItem]
              Resource: [!GetAtt ShoppersTable.Arn, !GetAtt FeedbackTable.Arn]
            - Effect: Allow
              Action: [s3:DeleteObject]
              Resource: !Sub "arn:${AWS::Partition}:s3:::${AWS::StackName}-photos-${AWS::AccountId}-${AWS::Region}/uploads/*"
            - Effect: Allow
              Action: [s3:ListBucket]
              Resource: !Sub "arn:${AWS::Partition}:s3:::${AWS::StackName}-photos-${AWS::AccountId}-${AWS::Region}"
      Events:
        Delete:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: DELETE, Path: "/v1/stores/{store}", Auth: {Authorizer: AWS_IAM}}
        Export:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: GET, Path: "/v1/stores/{store}/export", Auth: {Authorizer: AWS_IAM}}
        Restore:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: POST, Path: "/v1/stores/{store}/restore", Auth: {Authorizer: AWS_IAM}}

  FeedbackFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: makefile, ContextPath: infra, WorkingDirectory: infra}
    Properties:
      Description: Feedback, Shopify's webhooks, reports and runs
      CodeUri: functions/feedback
      ReservedConcurrentExecutions: !If [Capped, 16, !Ref AWS::NoValue]
      Environment:
        Variables:
          RECALIBRATION_MACHINE: !GetAtt RecalibrationMachine.Arn
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:GetItem]
              Resource: !GetAtt StoresTable.Arn
            # Shopify's product webhooks change the catalogue.
            - Effect: Allow
              Action: [dynamodb:GetItem, dynamodb:BatchGetItem, dynamodb:Query, dynamodb:PutItem, dynamodb:BatchWriteItem, dynamodb:DeleteItem]
              Resource: !GetAtt CatalogTable.Arn
            - Effect: Allow
              Action: [dynamodb:GetItem, dynamodb:BatchGetItem, dynamodb:Query, dynamodb:PutItem, dynamodb:BatchWriteItem, dynamodb:DeleteItem]
              Resource: !GetAtt ShoppersTable.Arn
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:Query, dynamodb:PutItem, dynamodb:BatchWriteItem]
              Resource: !GetAtt FeedbackTable.Arn
            - Effect: Allow
              Action: [dynamodb:Query]
              Resource: !Sub "${FeedbackTable.Arn}/index/by_customer"
            # Erasing an order erases its bodies, and their photos in flight.
            - Effect: Allow
              Action: [s3:DeleteObject]
              Resource: !Sub "arn:${AWS::Partition}:s3:::${AWS::StackName}-photos-${AWS::AccountId}-${AWS::Region}/uploads/*"
            - Effect: Allow
              Action: [s3:ListBucket]
              Resource: !Sub "arn:${AWS::Partition}:s3:::${AWS::StackName}-photos-${AWS::AccountId}-${AWS::Region}"
            - Effect: Allow
              Action: [states:StartExecution]
              Resource: !GetAtt RecalibrationMachine.Arn
      Events:
        Send:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: POST, Path: "/v1/feedback"}
        Import:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: POST, Path: "/v1/feedback/imports"}
        ExportOrder:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: GET, Path: "/v1/feedback/orders/{order+}"}
        EraseOrder:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: DELETE, Path: "/v1/feedback/orders/{order+}"}
        ExportCustomer:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: POST, Path: "/v1/customers/export"}
        EraseCustomer:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: POST, Path: "/v1/customers/erase"}
        DataRequests:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: GET, Path: "/v1/feedback/requests"}
        Report:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: GET, Path: "/v1/reports"}
        Columns:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: POST, Path: "/v1/feedback/columns"}
        Results:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: GET, Path: "/v1/results"}
        ProductResults:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: GET, Path: "/v1/results/products"}
        Progress:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: GET, Path: "/v1/progress"}
        Changes:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: GET, Path: "/v1/changes"}
        Undo:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: POST, Path: "/v1/recalibrations/{run}/garments/{garment}/undo"}
        StartRun:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: POST, Path: "/v1/recalibrations"}
        ListRuns:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: GET, Path: "/v1/recalibrations"}
        GetRun:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: GET, Path: "/v1/recalibrations/{run}"}
        ListResults:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: GET, Path: "/v1/recalibrations/{run}/garments"}
        Decide:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: POST, Path: "/v1/recalibrations/{run}/garments/{garment}/decision"}
        Shopify:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: POST, Path: "/v1/webhooks/shopify"}

  RecalibrateFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: makefile, ContextPath: infra, WorkingDirectory: infra}
    Properties:
      Description: The steps of the recalibration state machine
      CodeUri: functions/recalibrate
      MemorySize: 2048
      Timeout: 900
      ReservedConcurrentExecutions: !If [Capped, 12, !Ref AWS::NoValue] # each run fits three stores at once
      Environment:
        Variables:
          BATCH_BUCKET: !Ref BatchBucket
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:GetItem, dynamodb:Query]
              Resource: !GetAtt StoresTable.Arn
            - Effect: Allow
              Action: [dynamodb:GetItem, dynamodb:BatchGetItem, dynamodb:Query, dynamodb:PutItem, dynamodb:BatchWriteItem, dynamodb:DeleteItem]
              Resource: !GetAtt CatalogTable.Arn
            - Effect: Allow
              Action: [dynamodb:Query]
              Resource: [!GetAtt FeedbackTable.Arn, !Sub "${FeedbackTable.Arn}/index/by_group"]
            # For Shopify's shop/redact, which erases all of a store's shoppers.
            - Effect: Allow
              Action: [dynamodb:Scan, dynamodb:BatchWriteItem]
              Resource: [!GetAtt ShoppersTable.Arn, !GetAtt FeedbackTable.Arn]
            - Effect: Allow
              Action: [s3:DeleteObject]
              Resource: !Sub "arn:${AWS::Partition}:s3:::${AWS::StackName}-photos-${AWS::AccountId}-${AWS::Region}/uploads/*"
            - Effect: Allow
              Action: [s3:ListBucket]
              Resource: !Sub "arn:${AWS::Partition}:s3:::${AWS::StackName}-photos-${AWS::AccountId}-${AWS::Region}"
            # To shorten the lives of saved bodies when `body_days` is lowered, and to index lines of format 1.
            - Effect: Allow
              Action: [dynamodb:PutItem]
              Resource: [!GetAtt ShoppersTable.Arn, !GetAtt FeedbackTable.Arn]
            - Effect: Allow
              Action: [s3:GetObject, s3:PutObject]
              Resource: !Sub "${BatchBucket.Arn}/jobs/*"
            # Without it, a list that was never written reads as forbidden and not as missing.
            - Effect: Allow
              Action: [s3:ListBucket]
              Resource: !GetAtt BatchBucket.Arn

  RecalibrationMachine:
    Type: AWS::Serverless::StateMachine
    Properties:
      Name: !Sub "${AWS::StackName}-recalibration"
      DefinitionUri: infra/recalibration.asl.json
      DefinitionSubstitutions:
        Partition: !Ref AWS::Partition
        Function: !GetAtt RecalibrateFunction.Arn
        Bucket: !Ref BatchBucket
      Policies:
        - Statement:
            - Effect: Allow
              Action: [lambda:InvokeFunction]
              Resource: !GetAtt RecalibrateFunction.Arn
            - Effect: Allow
              Action: [s3:GetObject]
              Resource: !Sub "${BatchBucket.Arn}/jobs/*"
            # A Distributed Map starts executions of its own machine, which is named to avoid a cycle.
            - Effect: Allow
              Action: [states:StartExecution]
              Resource: !Sub "arn:${AWS::Partition}:states:${AWS::Region}:${AWS::AccountId}:stateMachine:${AWS::StackName}-recalibration"
            - Effect: Allow
              Action: [states:DescribeExecution]
              Resource:
                - !Sub "arn:${AWS::Partition}:states:${AWS::Region}:${AWS::AccountId}:execution:${AWS::StackName}-recalibration:*"
                - !Sub "arn:${AWS::Partition}:states:${AWS::Region}:${AWS::AccountId}:execution:${AWS::StackName}-recalibration/*"
      Events:
        Daily:
          Type: Schedule
          Properties: {Schedule: rate(1 day), Input: "{}"}

  WebFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: makefile, ContextPath: infra, WorkingDirectory: infra}
    Properties:
      Description: The widget and the console
      CodeUri: functions/web
      ReservedConcurrentExecutions: !If [Capped, 30, !Ref AWS::NoValue]
      Events:
        File:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: GET, Path: "/web/{file+}"}

  # SAM puts a wildcard in its own permissions for {name} and {proxy+}, but not for {product+} and the like.
  ScorePathsPermission:
    Type: AWS::Lambda::Permission
    Properties:
      Action: lambda:InvokeFunction
      Principal: apigateway.amazonaws.com
      FunctionName: !Ref ScoreFunction
      SourceArn: !Sub "arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${Api}/*/*/v1/guides/*"

  CatalogPathsPermission:
    Type: AWS::Lambda::Permission
    Properties:
      Action: lambda:InvokeFunction
      Principal: apigateway.amazonaws.com
      FunctionName: !Ref CatalogFunction
      SourceArn: !Sub "arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${Api}/*/*/v1/products/*"

  FeedbackPathsPermission:
    Type: AWS::Lambda::Permission
    Properties:
      Action: lambda:InvokeFunction
      Principal: apigateway.amazonaws.com
      FunctionName: !Ref FeedbackFunction
      SourceArn: !Sub "arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${Api}/*/*/v1/feedback/orders/*"

  WebPathsPermission:
    Type: AWS::Lambda::Permission
    Properties:
      Action: lambda:InvokeFunction
      Principal: apigateway.amazonaws.com
      FunctionName: !Ref WebFunction
      SourceArn: !Sub "arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${Api}/*/GET/web/*"

  # Keys and settings.
  StoresTable:
    Type: AWS::DynamoDB::Table
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      BillingMode: PAY_PER_REQUEST
      KeySchema: [{AttributeName: pk, KeyType: HASH}, {AttributeName: sk, KeyType: RANGE}]
      AttributeDefinitions:
        - {AttributeName: pk, AttributeType: S}
        - {AttributeName: sk, AttributeType: S}
      PointInTimeRecoverySpecification: {PointInTimeRecoveryEnabled: true, RecoveryPeriodInDays: 35}

  # Garments, their versions, products and reports.
  CatalogTable:
    Type: AWS::DynamoDB::Table
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      BillingMode: PAY_PER_REQUEST
      KeySchema: [{AttributeName: pk, KeyType: HASH}, {AttributeName: sk, KeyType: RANGE}]
      AttributeDefinitions:
        - {AttributeName: pk, AttributeType: S}
        - {AttributeName: sk, AttributeType: S}
      PointInTimeRecoverySpecification: {PointInTimeRecoveryEnabled: true, RecoveryPeriodInDays: 35}
      TimeToLiveSpecification: {AttributeName: expires, Enabled: true}

  # Bodies and scans. A backup outlives erasure, so this one is short.
  ShoppersTable:
    Type: AWS::DynamoDB::Table
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      BillingMode: PAY_PER_REQUEST
      KeySchema: [{AttributeName: pk, KeyType: HASH}, {AttributeName: sk, KeyType: RANGE}]
      AttributeDefinitions:
        - {AttributeName: pk, AttributeType: S}
        - {AttributeName: sk, AttributeType: S}
      PointInTimeRecoverySpecification: {PointInTimeRecoveryEnabled: true, RecoveryPeriodInDays: 7}
      TimeToLiveSpecification: {AttributeName: expires, Enabled: true}

  # Order lines and try-ons.
  FeedbackTable:
    Type: AWS::DynamoDB::Table
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      BillingMode: PAY_PER_REQUEST
      KeySchema: [{AttributeName: pk, KeyType: HASH}, {AttributeName: sk, KeyType: RANGE}]
      AttributeDefinitions:
        - {AttributeName: pk, AttributeType: S}
        - {AttributeName: sk, AttributeType: S}
        - {AttributeName: group, AttributeType: S}
        - {AttributeName: customer, AttributeType: S}
        - {AttributeName: expires, AttributeType: "N"}
      GlobalSecondaryIndexes:
        - IndexName: by_group
          KeySchema: [{AttributeName: group, KeyType: HASH}, {AttributeName: pk, KeyType: RANGE}]
          Projection: {ProjectionType: ALL}
        - IndexName: by_customer
          KeySchema: [{AttributeName: customer, KeyType: HASH}, {AttributeName: expires, KeyType: RANGE}]
          Projection: {ProjectionType: ALL}
      PointInTimeRecoverySpecification: {PointInTimeRecoveryEnabled: true, RecoveryPeriodInDays: 7}
      TimeToLiveSpecification: {AttributeName: expires, Enabled: true}

  # Unversioned, so that a deleted photo is gone. The lifecycle rule is only the backstop.
  PhotoBucket:
    Type: AWS::S3::Bucket
    Properties:
      BucketName: !Sub "${AWS::StackName}-photos-${AWS::AccountId}-${AWS::Region}"
      PublicAccessBlockConfiguration:
        {BlockPublicAcls: true, BlockPublicPolicy: true, IgnorePublicAcls: true, RestrictPublicBuckets: true}
      LifecycleConfiguration:
        Rules: [{Status: Enabled, ExpirationInDays: 1}]
      CorsConfiguration:
        CorsRules: [{AllowedOrigins: ["*"], AllowedMethods: [POST], MaxAge: 7200}]

  PhotoBucketPolicy:
    Type: AWS::S3::BucketPolicy
    Properties:
      Bucket: !Ref PhotoBucket
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Deny
            Principal: "*"
            Action: "s3:*"
            Resource: [!GetAtt PhotoBucket.Arn, !Sub "${PhotoBucket.Arn}/*"]
            Condition: {Bool: {"aws:SecureTransport": "false"}}

  # Each run's list of jobs. It names no shopper.
  BatchBucket:
    Type: AWS::S3::Bucket
    Properties:
      BucketName: !Sub "${AWS::StackName}-batch-${AWS::AccountId}-${AWS::Region}"
      PublicAccessBlockConfiguration:
        {BlockPublicAcls: true, BlockPublicPolicy: true, IgnorePublicAcls: true, RestrictPublicBuckets: true}
      LifecycleConfiguration:
        Rules: [{Status: Enabled, ExpirationInDays: 14}] # as long as a failed execution can be redriven

  BatchBucketPolicy:
    Type: AWS::S3::BucketPolicy
    Properties:
      Bucket: !Ref BatchBucket
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Deny
            Principal: "*"
            Action: "s3:*"
            Resource: [!GetAtt BatchBucket.Arn, !Sub "${BatchBucket.Arn}/*"]
            Condition: {Bool: {"aws:SecureTransport": "false"}}

  PhotoFailures:
    Type: AWS::SQS::Queue
    Properties:
      VisibilityTimeout: 180 # six times its reader's timeout, as Lambda's guide advises
      RedrivePolicy: {deadLetterTargetArn: !GetAtt PhotoDeadLetters.Arn, maxReceiveCount: 5}

  PhotoDeadLetters:
    Type: AWS::SQS::Queue
    Properties:
      MessageRetentionPeriod: 1209600

  FunctionLogs:
    Type: AWS::Logs::LogGroup
    Properties: {RetentionInDays: !Ref LogRetentionDays}

  AccessLogs:
    Type: AWS::Logs::LogGroup
    Properties: {RetentionInDays: !Ref LogRetentionDays}

  AlarmTopic:
    Type: AWS::SNS::Topic

  AlarmSubscription:
    Type: AWS::SNS::Subscription
    Condition: HasEmail
    Properties: {TopicArn: !Ref AlarmTopic, Protocol: email, Endpoint: !Ref AlarmEmail}

  ServerErrorsAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: "The API is answering with 5xx. See ServerErrors in docs/operations.md."
      Namespace: AWS/ApiGateway
      MetricName: 5xx
      Dimensions: [{Name: ApiId, Value: !Ref Api}]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      Threshold: 5
      ComparisonOperator: GreaterThanThreshold
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  SlowScoringAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: "Recommendations are slow. See SlowScoring in docs/operations.md."
      Namespace: AWS/Lambda
      MetricName: Duration
      Dimensions: [{Name: FunctionName, Value: !Ref ScoreFunction}]
      ExtendedStatistic: p99
      Period: 300
      EvaluationPeriods: 3
      Threshold: 1000
      ComparisonOperator: GreaterThanThreshold
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  ScoringThrottledAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: "Lambda is refusing recommendations. See ScoringThrottled in docs/operations.md."
      Namespace: AWS/Lambda
      MetricName: Throttles
      Dimensions: [{Name: FunctionName, Value: !Ref ScoreFunction}]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      Threshold: 0
      ComparisonOperator: GreaterThanThreshold
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  PhotoFailedAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: "A picture could not be processed. See PhotoFailed in docs/operations.md."
      Namespace: AWS/SQS
      MetricName: NumberOfMessagesSent
      Dimensions: [{Name: QueueName, Value: !GetAtt PhotoFailures.QueueName}]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      Threshold: 0
      ComparisonOperator: GreaterThanThreshold
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  PhotoLeftBehindAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: "A failed picture could not be deleted. See PhotoLeftBehind in docs/operations.md."
      Namespace: AWS/SQS
      MetricName: ApproximateNumberOfMessagesVisible
      Dimensions: [{Name: QueueName, Value: !GetAtt PhotoDeadLetters.QueueName}]
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 1
      Threshold: 0
      ComparisonOperator: GreaterThanThreshold
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  RecalibrationFailedAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: "A recalibration failed. See RecalibrationFailed in docs/operations.md."
      Metrics:
        - {Id: ended, Expression: "FILL(failed, 0) + FILL(late, 0)"}
        - Id: failed
          ReturnData: false
          MetricStat:
            Metric:
              Namespace: AWS/States
              MetricName: ExecutionsFailed
              Dimensions: [{Name: StateMachineArn, Value: !GetAtt RecalibrationMachine.Arn}]
            Stat: Sum
            Period: 300
        - Id: late
          ReturnData: false
          MetricStat:
            Metric:
              Namespace: AWS/States
              MetricName: ExecutionsTimedOut
              Dimensions: [{Name: StateMachineArn, Value: !GetAtt RecalibrationMachine.Arn}]
            Stat: Sum
            Period: 300
      EvaluationPeriods: 1
      Threshold: 0
      ComparisonOperator: GreaterThanThreshold
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  Dashboard:
    Type: AWS::CloudWatch::Dashboard
    Properties:
      DashboardBody: !Sub |
        {"widgets": [
          {"type": "metric", "width": 12, "properties": {"title": "Latency, ms", "region": "${AWS::Region}", "stat": "p50", "metrics": [
            ["AWS/ApiGateway", "Latency", "ApiId", "${Api}"],
            ["AWS/ApiGateway", "Latency", "ApiId", "${Api}", {"stat": "p99"}],
            ["AWS/Lambda", "Duration", "FunctionName", "${ScoreFunction}", {"stat": "p99", "label": "Scoring p99"}]]}},
          {"type": "metric", "width": 12, "properties": {"title": "Requests and errors", "region": "${AWS::Region}", "stat": "Sum", "metrics": [
            ["AWS/ApiGateway", "Count", "ApiId", "${Api}"],
            ["AWS/ApiGateway", "4xx", "ApiId", "${Api}"],
            ["AWS/ApiGateway", "5xx", "ApiId", "${Api}"]]}},
          {"type": "metric", "width": 12, "properties": {"title": "Refusals, by reason", "region": "${AWS::Region}", "stat": "Sum", "metrics": [
            [{"id": "found", "expression": "SEARCH('{easefit,Reason} MetricName=\"Refusals\"', 'Sum', 300)"}]]}},
          {"type": "metric", "width": 12, "properties": {"title": "Pictures, by outcome", "region": "${AWS::Region}", "stat": "Sum", "metrics": [
            [{"id": "found", "expression": "SEARCH('{easefit,Outcome} MetricName=\"Pictures\"', 'Sum', 300)"}]]}},
          {"type": "metric", "width": 12, "properties": {"title": "Recalibrated garments, by outcome", "region": "${AWS::Region}", "stat": "Sum", "metrics": [
            [{"id": "found", "expression": "SEARCH('{easefit,Outcome} MetricName=\"Recalibrations\"', 'Sum', 300)"}]]}},
          {"type": "metric", "width": 12, "properties": {"title": "Throttled functions", "region": "${AWS::Region}", "stat": "Sum", "metrics": [
            ["AWS/Lambda", "Throttles", "FunctionName", "${ScoreFunction}", {"label": "Score"}],
            ["AWS/Lambda", "Throttles", "FunctionName", "${CatalogFunction}", {"label": "Catalog"}],
            ["AWS/Lambda", "Throttles", "FunctionName", "${StoresFunction}", {"label": "Stores"}],
            ["AWS/Lambda", "Throttles", "FunctionName", "${ShoppersFunction}", {"label": "Shoppers"}],
            ["AWS/Lambda", "Throttles", "FunctionName", "${PhotoFunction}", {"label": "Photo"}],
            ["AWS/Lambda", "Throttles", "FunctionName", "${PhotoFailureFunction}", {"label": "PhotoFailure"}],
            ["AWS/Lambda", "Throttles", "FunctionName", "${BackupFunction}", {"label": "Backup"}],
            ["AWS/Lambda", "Throttles", "FunctionName", "${FeedbackFunction}", {"label": "Feedback"}],
            ["AWS/Lambda", "Throttles", "FunctionName", "${RecalibrateFunction}", {"label": "Recalibrate"}],
            ["AWS/Lambda", "Throttles", "FunctionName", "${WebFunction}", {"label": "Web"}]]}}
        ]}

Outputs:
  ApiUrl:
    Value: !Sub "https://${Api}.execute-api.${AWS::Region}.${AWS::URLSuffix}"
  ConsoleUrl:
    Value: !Sub "https://${Api}.execute-api.${AWS::Region}.${AWS::URLSuffix}/web/console/index.html"
  DashboardUrl:
    Value: !Sub "https://console.aws.amazon.com/cloudwatch/home?region=${AWS::Region}#dashboards:name=${Dashboard}"
  AlarmTopic:
    Value: !Ref AlarmTopic
